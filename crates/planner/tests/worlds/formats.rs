//! Grid files of every format, as people and their tools save them.

use gridwright_planner::{
    Argument, Cell, Georeference, GridFile, Invalid, Legend, ReadOptions, RosMap, Tile,
};

pub fn legend(entries: &[&str]) -> Legend {
    Legend::from_entries(entries).unwrap()
}

/// The cells in words, with `/` between rows, or the fault.
pub fn cells(file: Result<GridFile, Invalid>) -> String {
    let grid = match file {
        Ok(file) => file.grid,
        Err(fault) => return fault.to_string(),
    };
    let words = grid.tiles().map(|tile| match tile {
        Tile::Ground(cost) => cost.to_string(),
        Tile::Water => "~".into(),
        _ => "#".into(),
    });
    let words: Vec<String> = words.collect();
    let rows = words
        .chunks(grid.bounds().width() as usize)
        .map(|row| row.join(" "));
    rows.collect::<Vec<_>>().join(" / ")
}

#[track_caller]
fn assert_warns(file: &GridFile, parts: &[&str]) {
    let mut pairs = file.warnings.iter().zip(parts);
    let all_match = pairs.all(|(warning, part)| warning.contains(part));
    assert!(
        all_match && file.warnings.len() == parts.len(),
        "{:?}",
        file.warnings
    );
}

fn csv(text: &str, entries: &[&str]) -> String {
    cells(GridFile::from_csv(text, &legend(entries)))
}

fn text(text: &str, entries: &[&str]) -> String {
    cells(GridFile::from_text(text, &legend(entries)))
}

/// The cells that each remedy of a refusal gives, when it is followed to the letter.
#[track_caller]
pub fn readings(
    entries: &[&str],
    read: impl Fn(&ReadOptions) -> Result<GridFile, Invalid>,
) -> Vec<String> {
    let given = ReadOptions::from(&legend(entries));
    let refusal = read(&given).unwrap_err();
    assert!(!refusal.to_string().contains("--"), "{refusal}");
    let readings = refusal.remedies().iter().map(|remedy| {
        let mut options = given.clone();
        for argument in remedy.arguments.clone() {
            match argument {
                Argument::Legend(symbol, meaning) => {
                    options.legend.add(&format!("{symbol}={meaning}")).unwrap()
                }
                Argument::SkipRows(count) => options.skip_rows = Some(count),
                Argument::SkipColumns(count) => options.skip_columns = Some(count),
                Argument::Decimal(mark) => options.decimal = Some(mark),
                Argument::Layer(name) => options.layer = Some(name),
                Argument::Map(name) => options.map = Some(name),
                other => panic!("{other:?} is no option of a reader"),
            }
        }
        cells(read(&options))
    });
    readings.collect()
}

#[test]
fn a_moving_ai_map_refuses_letters_that_it_does_not_know() {
    let map = "type octile\nheight 2\nwidth 6\nmap\n.GSE@O\nTWXXz.\n";
    assert!(text(map, &[]).starts_with("line 6, column 3: \"X\" has no meaning"));
    assert_eq!(
        readings(&["z=wall"], |options| GridFile::from_moving_ai(
            map, options
        )),
        ["1 1 1 1 # # / # ~ # # # 1", "1 1 1 1 # # / # ~ 1 1 # 1"]
    );
    assert_eq!(
        text(map, &["X=2", "~=5", "G=wall", "other=wall"]),
        "1 # 1 1 # # / # 5 2 2 # 1"
    );
    let file = GridFile::from_moving_ai(map, &legend(&["X=2", "z=free", "q=3"])).unwrap();
    assert_warns(&file, &["the legend names \"q\""]);
}

#[test]
fn a_picture_in_text_has_digits_and_short_rows() {
    assert_eq!(text("\n. #@\r\n05\r\n\r\n", &[]), "1 1 # # / # 5 # #");
    assert_eq!(
        text("é=3 ", &["é=2", "==4", "3=wall", " =water"]),
        "2 4 # ~"
    );
    assert!(text("..\n.~", &[]).starts_with("line 2, column 2: \"~\" has no meaning"));
    assert_eq!(text("\n\n", &[]), "it has no cells");
    // Where nothing else could be the floor, the spaces are.
    assert_eq!(
        text("# # #\n#   #\n# #  ", &[]),
        "# 1 # 1 # / # 1 1 1 # / # 1 # 1 1"
    );
    assert_eq!(text("2 3", &["space=free"]), "2 1 3");
    assert_eq!(text(".,.", &[",=2"]), "1 2 1");
}

#[test]
fn cells_with_separators_between_them_are_those_cells() {
    for saved in [
        "1 9 1\n1 0 1\n",
        "1.000e+00 9.000e+00 1.000e+00\n1.000e+00 0.000e+00 1.000e+00\n",
        "   1  9   1 \r\n   1 -1   1 \r\n",
        "1\t9\t1\n1\t0\t1\n",
        "1,9,1\n1,0,1\n",
        ". 9 .\n. # .\n",
        "# costs\n1 9 1\n1 inf 1\n",
        "o m o\no x o\n",
    ] {
        assert_eq!(
            text(saved, &["o=free", "m=9", "x=wall"]),
            "1 9 1 / 1 # 1",
            "{saved:?}"
        );
    }
    assert_eq!(text("4  2  12\n1  0  1\n", &[]), "4 2 12 / 1 # 1");
    assert_eq!(text(". . .\n# # #\n. . .\n", &[]), "1 1 1 / # # # / 1 1 1");
    assert_eq!(csv("2 3\n4 5", &[]), "2 3 / 4 5");
    assert!(text("1 9 1\n1 9 1\n1", &[]).starts_with("line 3: the row has only 1 of 3"));
}

#[test]
fn each_remedy_gives_one_reading_of_a_doubtful_picture() {
    for (saved, expected) in [
        (".#\n  \n", &["1 # / # #", "1 # / 1 1"][..]),
        (".# \n.#\n", &["1 # # / 1 # #", "1 # 1 / 1 # #"]),
        (" .#\n .#\n", &["# 1 # / # 1 #", "1 1 # / 1 1 #"]),
        ("..\n\n.#\n", &["1 1 / # # / 1 #", "1 1 / 1 1 / 1 #"]),
        (". #\n# .\n###\n", &["1 1 # / # 1 1 / # # #"]),
        ("..1", &["1 1 #", "1 1 1"]),
        ("01\n11", &["1 # / # #", "# 1 / 1 1"]),
    ] {
        let read = |options: &ReadOptions| GridFile::from_text(saved, options);
        assert_eq!(readings(&[], read), expected, "{saved:?}");
    }
    let mut past_the_end = ReadOptions::default();
    past_the_end.skip_rows = Some(usize::MAX);
    assert_eq!(
        cells(GridFile::from_text(".", &past_the_end)),
        "it has no cells"
    );
    for saved in ["My level\n.#\n", "My level\n\n.#\n"] {
        let read = |options: &ReadOptions| GridFile::from_text(saved, options);
        assert_eq!(readings(&[], read).last().unwrap(), "1 #");
    }
}

#[test]
fn each_remedy_gives_one_reading_of_a_doubtful_table() {
    for (saved, entries, expected) in [
        ("0,1\n1,1", &[][..], &["1 # / # #", "# 1 / 1 1"][..]),
        ("False,True", &[], &["1 #", "# 1"]),
        ("-1,-1\n-1,17", &[], &["1 1 / 1 #", "# # / # 17"]),
        ("100,0\n100,100", &[], &["# 1 / # #", "100 # / 100 100"]),
        (
            "0,0,0,\n0,1,2,\n0,1,0",
            &[],
            &["1 1 1 / 1 # # / 1 # 1", "# # # / # 1 2 / # 1 #"],
        ),
        ("0,0,1,2", &["1=wall"], &["1 1 # #", "# # # 2"]),
        ("2,2,0,1", &["1=wall"], &["# # 1 #", "2 2 # #"]),
        ("-1,-1,0,100", &["-1=wall"], &["# # 1 #", "# # # 100"]),
        ("1,,1", &[], &["# 1 #", "1 # 1"]),
        ("1,2,3,4\n5,0,5,7", &[], &["5 # 5 7", "1 2 3 4 / 5 # 5 7"]),
        ("0,1,2\n5,5,5", &[], &["5 5 5", "# 1 2 / 5 5 5"]),
        (
            ",5,6,7\n4,2,2,2\n3,2,2,9",
            &[],
            &["2 2 2 / 2 2 9", "# 5 6 7 / 4 2 2 2 / 3 2 2 9"],
        ),
        ("0,5\n1,5\n2,5", &[], &["5 / 5 / 5", "# 5 / 1 5 / 2 5"]),
        ("2,3\n3,x", &[], &["2 3 / 3 #", "2 3 / 3 1"]),
        ("2;1,250", &[], &["2 1250", "2 1.25"]),
        ("Title,,\n,,\n,2,", &[], &["# 2 #", "# # # / # 2 #"]),
        (",\n2,3", &[], &["2 3", "# # / 2 3"]),
        ("x,x\n2,3", &[], &["# # / 2 3", "1 1 / 2 3", "2 3"]),
    ] {
        let read = |options: &ReadOptions| GridFile::from_csv(saved, options);
        assert_eq!(readings(entries, read), expected, "{saved:?}");
    }
}

#[test]
fn in_a_table_of_two_values_a_meaning_for_either_settles_it() {
    for (entry, expected) in [
        ("0=wall", "# 255"),
        ("0=free", "1 #"),
        ("255=wall", "1 #"),
        ("255=free", "# 1"),
        ("255=3", "# 3"),
        ("other=wall", "1 #"),
    ] {
        assert_eq!(csv("0.0,255", &[entry]), expected, "{entry}");
    }
    assert_eq!(csv("-1,0", &["-1=wall"]), "# 1");
    assert_eq!(csv("0,0,3,4", &["3=5", "other=free"]), "1 1 5 1");
    assert!(csv("0,0,3,4", &["other=wall"]).contains("commonest number is 0"));
    assert!(csv("0,0", &[]).contains("commonest number is 0"));
    assert_eq!(csv("1,1", &[]), "1 1");
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    for saved in [
        "1,2.5,0\n-1,1,1250\n",
        "\u{feff}1, 2.5, \r\n\r\n-3 ,1,1.25e3\r\n  \r\n",
        "1,2.5,Inf\r0,1,1250",
        "1\t2.5\t\n\t1\t1250\n",
        "1;2,5;0\n-1;1;1250\n",
        "1,2.5,0,\n-1,1,1250",
        "1,2.5,0,,\n-1,1,1250,,\n,,,,\n,,,,\n",
        "\"1\",\"2,5\",\"\"\n\"0\",\"1\",\"1250\"\n",
        "sep=;\r\n1;2.5;0\r\n-1;1;1250\r\n",
        "Level 1; the yard, west\n\n1,2.5,0\n-1,1,1250\n",
        "Level 1,,\n,,\n1,2.5,0\n-1,1,1250\n",
        "Level 1;;\n;;\nA;B;C\n1;2,5;0\n-1;1;1250\n",
        ",0,1,2\n0,1.0,2.5,\n1,,1,1250.0\n",
        ",5,6,7\n3,1,2.5,0\n4,-1,1,1250\n,,,\n",
        "y,0.0,0.5,1.0\n-0.5,1,2.5,0\n0.0,-1,1,1250\n",
        "Costs,,,\n,,,\n,0,1,2\n0,1,2.5,0\n1,-1,1,1250\n",
        "y;1;2;3\n1;1;2,5;0\n2;-1;1;1250\n",
        "index,a,b,c\n0,1,2.5,0\n1,-1,1,1250\n",
        ",a,b,c\nnorth,1,2.5,0\nsouth,-1,1,1250\n",
        ",0,1,2\nnorth,1,2.5,0\nsouth,-1,1,1250\n",
        "\"V1\",\"V2\",\"V3\"\n\"1\",1,2.5,0\n\"2\",-1,1,1250\n",
    ] {
        let file = GridFile::from_csv(saved, &Legend::default());
        assert!(file.iter().all(|file| file.warnings.is_empty()));
        assert_eq!(cells(file), "1 2.5 # / # 1 1250", "{saved:?}");
    }
    assert_eq!(csv("1,2,3\n2,5,6\n3,8,9", &[]), "1 2 3 / 2 5 6 / 3 8 9");
    assert_eq!(csv(",,\n,2,\n,,\n", &[]), "# # # / # 2 # / # # #");
    assert_eq!(csv("2,\n,\n", &["empty=3"]), "2 3 / 3 3");
    assert_eq!(csv("2\n\"\"\n3\n", &[]), "2 / # / 3");
    assert_eq!(csv("1,125;2,5", &[]), "1.125 2.5");
    assert_eq!(csv("Mud,x\nx,2", &["mud=3", "x=wall"]), "3 # / # 2");
    assert_eq!(csv(",a\n0,2\n", &[]), "2");
    assert_eq!(csv("a,b\n2,\n3,\n", &[]), "2 # / 3 #");
}

#[test]
fn a_bad_table_is_refused_with_its_place() {
    for (saved, fault) in [
        (
            "2,2\r\n\r\n2,tree",
            "line 3, column 2: \"tree\" is not a number",
        ),
        ("nan,nan\n2,2", "line 1, column 1: \"nan\" is not a number"),
        ("2,2\n2,1000001", "line 2, column 2"),
        ("2,1e999", "1,000,000"),
        ("2,2\n2", "line 2: the row has only 1 of 2 fields"),
        ("2,5;1.250", "line 1, column 2: \"1.250\" is ambiguous"),
        ("2\n\n3", "in a table of one column"),
        ("", "no cells"),
    ] {
        assert!(
            csv(saved, &[]).contains(fault),
            "{saved:?}: {}",
            csv(saved, &[])
        );
    }
}

fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.len() as u32, 1);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(pixels.as_flattened()).unwrap();
    writer.finish().unwrap();
    bytes
}

/// A bitmap, where `table` is its palette or its masks.
fn bmp(size: [i32; 2], depth: i32, compression: i32, table: &[u32], data: &[u8]) -> Vec<u8> {
    let start = 54 + 4 * table.len() as i32;
    let header = if table.len() == 4 && compression == 3 {
        56
    } else {
        40
    };
    let fields = [
        0,
        0,
        start,
        header,
        size[0],
        size[1],
        1 | depth << 16,
        compression,
        0,
        0,
        0,
        0,
        0,
    ];
    let words = fields
        .map(i32::cast_unsigned)
        .into_iter()
        .chain(table.iter().copied());
    let head = b"BM"
        .iter()
        .copied()
        .chain(words.flat_map(u32::to_le_bytes));
    head.chain(data.iter().copied()).collect()
}

#[test]
fn every_kind_of_image_gives_the_same_cells() {
    let (size, palette) = ([3, 2], &[0, 0xff_ffff][..]);
    let (o, x) = ([255; 3], [0; 3]);
    let rgb = [&x[..], &x, &o, &x, &o, &x, &o, &x].concat();
    for (index, bytes) in [
        b"P1 3 2 010\n1 1 0".to_vec(),
        b"P2\r\n# a comment\r\n3 2 15 15 3 9 0 7 8".to_vec(),
        b"P3 3 2 1  1 1 1  0 0 1  0 1 0  0 0 0  1 0 0  1 1 0".to_vec(),
        b"P4 3 2\n\x40\xc0".to_vec(),
        b"P5 3 2 255\n\xff\n\x80\0 \xf0".to_vec(),
        b"P5 3 2 255\r\n\xff\n\x80\0 \xf0".to_vec(),
        b"P5 3 2 65535 \xff\0\0\xff\x90\0\0\0\x70\0\xff\xff".to_vec(),
        [&b"P6 3 2 255 "[..], &o, &x, &o, &x, &x, &o].concat(),
        bmp(size, 1, 0, palette, &[0x20, 0, 0, 0, 0xa0, 0, 0, 0]),
        bmp([3, -2], 4, 0, palette, &[0x10, 0x10, 0, 0, 0, 0x10, 0, 0]),
        bmp(size, 8, 0, palette, &[0, 0, 1, 0, 1, 0, 1, 0]),
        bmp(
            size,
            8,
            1,
            palette,
            &[0, 2, 2, 0, 1, 1, 0, 0, 0, 3, 1, 0, 1, 0, 0, 1],
        ),
        bmp(size, 4, 2, palette, &[2, 0, 1, 0x10, 0, 0, 3, 0x10, 0, 1]),
        bmp(
            size,
            16,
            3,
            &[0xf800, 0x7e0, 0x1f],
            &[0, 0, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0],
        ),
        bmp(size, 24, 0, &[], &rgb),
    ]
    .iter()
    .enumerate()
    {
        let read = |bytes| cells(GridFile::from_image(bytes, &Legend::default()));
        assert_eq!(read(bytes), "1 # 1 / # # 1", "image {index}");
        assert_eq!(
            read(&bytes[..bytes.len() - 5]),
            "the image is cut short",
            "image {index}"
        );
    }
}

#[test]
fn the_grey_of_unexplored_space_is_unknown() {
    let read = |bytes: &[u8], entries| cells(GridFile::from_image(bytes, &legend(entries)));
    assert_eq!(read(b"P2 3 1 255 254 205 0", &[]), "1 # #");
    assert_eq!(read(b"P2 3 1 255 254 205 0", &["unknown=free"]), "1 1 #");
    assert_eq!(read(b"P2 3 1 255 254 205 9", &[]), "1 1 #");
}

#[test]
fn an_image_without_a_light_pixel_needs_the_legend() {
    for bytes in [b"P2 2 1 255 0 1".to_vec(), png(&[[0; 4], [0, 0, 0, 255]])] {
        let read = |options: &ReadOptions| GridFile::from_image(&bytes, &options.legend);
        assert_eq!(readings(&[], read), ["1 #", "# 1"]);
    }
}

#[test]
fn light_pixels_are_free() {
    let pixels = [
        [255; 4],
        [127, 127, 127, 255],
        [128, 128, 128, 255],
        [255, 255, 255, 0],
        [0, 0, 255, 255],
    ];
    let masks = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
    for bytes in [
        png(&pixels),
        bmp([5, 1], 32, 3, &masks, pixels.as_flattened()),
    ] {
        let read = |entries| cells(GridFile::from_image(&bytes, &legend(entries)));
        assert_eq!(read(&[]), "1 # 1 # #");
        assert_eq!(
            read(&["#0000FF=2.5", "127=3", "transparent=4", "#fff=wall"]),
            "# 3 1 4 2.5"
        );
    }
    assert_eq!(
        cells(GridFile::from_image(b"P2 2 1 15 15 3", &Legend::default())),
        "1 #"
    );
}

#[test]
fn a_bad_image_is_refused_and_a_huge_one_by_its_header_alone() {
    for (bytes, fault) in [
        (&b"P5 60000 60000 255 "[..], "25,000,000 cells"),
        (b"P5 4 4 255 ab", "cut short"),
        (b"P5 0 0 255 ", "no cells"),
        (b"hello", "not a PNG, PGM or BMP image"),
    ] {
        let refusal = cells(GridFile::from_image(bytes, &Legend::default()));
        assert!(refusal.contains(fault), "{refusal}");
    }
}

const ROS: &str = "image: a.pgm\nresolution: 0.05\norigin: [-1.0, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

#[test]
fn a_ros_map_is_read_in_each_mode() {
    let read = |yaml: &str, image: &[u8], entries| {
        cells(RosMap::from_yaml(yaml).and_then(|map| map.read(image, &legend(entries))))
    };
    let greys = b"P2 6 1 255 254 205 150 100 40 0";
    assert_eq!(read(ROS, greys, &[]), "1 # # # # #");
    assert_eq!(read(ROS, greys, &["unknown=10"]), "1 10 10 10 # #");
    assert_eq!(
        read(&ROS.replace("0.196", "'0.45'"), greys, &[]),
        "1 # 1 # # #"
    );
    assert_eq!(read(&format!("{ROS}robot: r2"), greys, &[]), "1 # # # # #");
    for yaw in ["-nan", "nan", ".NaN"] {
        let yaml = ROS.replace(", 0]", &format!(", {yaw}]"));
        assert_eq!(RosMap::from_yaml(&yaml), RosMap::from_yaml(ROS));
    }
    assert_eq!(
        read(&ROS.replace("negate: 0", "negate: true"), greys, &[]),
        "# # # # 1 1"
    );
    // 150 is 0.4118 dark, which is 48% of the way from one threshold to the other.
    assert_eq!(
        read(&format!("{ROS}mode: Scale"), greys, &[]),
        "1 1 5.8 10.1 # #"
    );
    assert_eq!(
        read(&format!("{ROS}mode: raw"), greys, &["unknown=7"]),
        "7 7 7 # 5 1"
    );
    let see_through = png(&[[255; 4], [255, 255, 255, 254]]);
    assert_eq!(read(ROS, &see_through, &["unknown=3"]), "1 3");
    for (from, to, fault) in [
        ("negate: 0\n", "", "\"negate\" is missing"),
        ("0.05", "0", "\"resolution\" must be"),
        (", 0]", "]", "\"origin\" must be three numbers"),
        ("negate", "mode: fuzzy\nnegate", "trinary, scale or raw"),
        ("0]", "0", "line 4"),
        (
            "0.65",
            "65",
            "\"occupied_thresh\" must be a number from 0 to 1",
        ),
        ("0.65", "0.1", "must be below"),
        ("negate", "Mode: raw\nnegate", "write \"mode\""),
        ("negate", "mdoe: scale\nnegate", "write \"mode\""),
        ("[-1.0", "[nan", "\"origin\" must be"),
    ] {
        let refusal = read(&ROS.replace(from, to), greys, &[]);
        assert!(refusal.contains(fault), "{refusal}");
    }
}

#[test]
fn a_cells_centre_in_metres_lies_in_that_cell() {
    for origin in [
        [-10.0, -10.0, 0.0],
        [3.3, -0.7, 1.0],
        [512_345.6, 5_412_345.7, 0.0],
    ] {
        let metres = Georeference::new(0.05, origin, 384).unwrap();
        for cell in [Cell::new(0, 0), Cell::new(383, 17), Cell::new(-5, 400)] {
            let [x, y] = metres.centre_of(cell);
            assert_eq!(metres.cell_at(x, y), Ok(cell));
        }
    }
    let level = Georeference::new(0.05, [0.0; 3], 10).unwrap();
    assert_eq!(level.cell_at(0.15, 0.35), Ok(Cell::new(3, 2)));
    let upright = Georeference::new(1.0, [0.0, 0.0, std::f64::consts::FRAC_PI_2], 2).unwrap();
    assert_eq!(upright.centre_of(Cell::new(3, 1)), [-0.5, 3.5]);
    assert!(level.cell_at(f64::NAN, 0.0).is_err() && level.cell_at(1e300, 0.0).is_err());
}

#[test]
fn a_bad_legend_is_refused() {
    for entries in [
        &["x"][..],
        &["=2"],
        &["x=0"],
        &["x=mud"],
        &["x=nan"],
        &["x=2e6"],
        &["3=2", "3.0=wall"],
    ] {
        assert!(Legend::from_entries(entries).is_err(), "{entries:?}");
    }
}
