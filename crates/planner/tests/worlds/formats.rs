//! Grid files of every format, as people and their tools save them.

use std::io::Cursor;

use gridwright_planner::{Cell, Georeference, GridFile, Invalid, Legend, RosMap, Tile};
use image::{ImageFormat, Rgba, RgbaImage};

fn legend(entries: &[&str]) -> Legend {
    Legend::from_entries(entries).unwrap()
}

/// The cells in words, with `/` between rows, or the fault.
fn cells(file: Result<GridFile, Invalid>) -> String {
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

#[test]
fn a_moving_ai_map_warns_once_of_letters_that_it_does_not_know() {
    let map = "type octile\nheight 2\nwidth 6\nmap\n.GSE@O\nTWXXz.\n";
    let file = GridFile::from_moving_ai(map, &Legend::default()).unwrap();
    assert_warns(&file, &["\"X\", \"z\" are not letters"]);
    assert_eq!(cells(Ok(file)), "1 1 1 1 # # / # ~ # # # 1");
    assert_eq!(
        text(map, &["X=2", "~=5", "G=wall"]),
        "1 # 1 1 # # / # 5 2 2 # 1"
    );
    let file = GridFile::from_moving_ai(map, &legend(&["X=2", "z=free", "q=3"])).unwrap();
    assert_warns(&file, &["--legend names \"q\""]);
}

#[test]
fn a_picture_in_text_has_digits_and_short_rows() {
    assert_eq!(text(". #@\r\n05\r\n\r\n", &[]), "1 1 # # / # 5 # #");
    assert_eq!(
        text("é=3 ", &["é=2", "==4", "3=wall", " =water"]),
        "2 4 # ~"
    );
    assert!(text("..\n.~", &[]).starts_with("line 2, column 2: \"~\" has no meaning"));
    assert_eq!(text("\n\n", &[]), "it has no cells");
    let padded = GridFile::from_text("..\n\n.# \n", &Legend::default()).unwrap();
    assert_warns(&padded, &["line 2 is empty", "line 3 ends in spaces"]);
    let spaced = GridFile::from_text("2 3\n4 5\n", &Legend::default()).unwrap();
    assert_warns(&spaced, &["each space is read as a free cell"]);
}

#[test]
fn zeros_and_ones_need_the_legend() {
    for (read, file) in [
        (csv as fn(&str, &[&str]) -> String, "0,1\n1,1"),
        (text, "01\n11"),
    ] {
        let refusal = read(file, &[]);
        assert!(refusal.contains("--legend 0=wall") && refusal.contains("--legend 1=wall"));
        assert_eq!(read(file, &["0=wall"]), "# 1 / 1 1");
        assert_eq!(read(file, &["1=wall"]), "1 # / # #");
    }
    assert_eq!(csv("0.0,1.0", &["1=wall"]), "1 #");
    let file = GridFile::from_csv("0,2,1", &legend(&["1=wall"])).unwrap();
    assert_warns(&file, &["0 is read as wall too"]);
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    for saved in [
        "1,2.5,0\n-1,inf,1250\n",
        "\u{feff}1, 2.5, \r\n\r\n-3 ,Inf,1.25e3\r\n  \r\n",
        "1,2.5,0\r0,0,1250",
        "1\t2.5\t\n\t\t1250\n",
        "1;2,5;0\n0;0;1250\n",
        "\"1\",\"2,5\",\"\"\n\"0\",\"0\",\"1250\"\n",
        "sep=;\r\n1;2.5;0\r\n0;0;1250\r\n",
        "Level 1; the yard, west\n\n1,2.5,0\n0,0,1250\n",
        "Level 1,,\n,,\n1,2.5,0\n0,0,1250\n",
        "Level 1;;\n;;\nA;B;C\n1;2,5;0\n0;0;1250\n",
        ",0,1,2\n0,1.0,2.5,\n1,,,1250.0\n",
        "Costs,,,\n,,,\n,0,1,2\n0,1,2.5,0\n1,0,0,1250\n",
        "y;1;2;3\n1;1;2,5;0\n2;0;0;1250\n",
        "index,a,b,c\n0,1,2.5,0\n1,0,0,1250\n",
        ",a,b,c\nnorth,1,2.5,0\nsouth,0,0,1250\n",
        "\"V1\",\"V2\",\"V3\"\n\"1\",1,2.5,0\n\"2\",0,0,1250\n",
    ] {
        assert_eq!(csv(saved, &[]), "1 2.5 # / # # 1250", "{saved:?}");
    }
    assert_eq!(csv("1,2,3\n2,5,6\n3,8,9", &[]), "1 2 3 / 2 5 6 / 3 8 9");
    assert_eq!(csv(",,\n,2,\n", &[]), "# # # / # 2 #");
    assert_eq!(csv("2\n\"\"\n3\n", &[]), "2 / # / 3");
    assert_eq!(csv("1,125;2,5", &[]), "1.125 2.5");
    assert_eq!(csv("Mud,x\nx,2", &["mud=3", "x=wall"]), "3 # / # 2");
    let padded = GridFile::from_csv("2,3,\n,,\n", &Legend::default()).unwrap();
    assert_warns(&padded, &["the last row", "ends in a separator"]);
    assert_warns(
        &GridFile::from_csv(",,\n,2,\n,,\n", &Legend::default()).unwrap(),
        &[],
    );
    let framed = GridFile::from_csv(",a\n0,2\n", &Legend::default()).unwrap();
    assert_warns(&framed, &["start at line 2", "read as an index"]);
}

#[test]
fn a_bad_or_ambiguous_table_is_refused_with_its_place() {
    for (saved, fault) in [
        (
            "2,2\r\n\r\n2,tree",
            "line 3, column 2: \"tree\" is not a number",
        ),
        ("nan,nan\n2,2", "line 1, column 1: \"nan\" is not a number"),
        ("True,False", "line 1, column 1: \"True\" is not a number"),
        ("2,2\n2,1000001", "line 2, column 2"),
        ("2,1e999", "1,000,000"),
        ("2,2\n2", "line 2: the row has 1 field, but line 1 has 2"),
        ("2 3\n4 5", "separate cells with commas"),
        ("2;1,250", "line 1, column 2: \"1,250\" is ambiguous"),
        ("2,5;1.250", "line 1, column 2: \"1.250\" is ambiguous"),
        ("0,1,2\n5,5,5", "may be a header"),
        ("0,5\n1,5\n2,5", "may be an index"),
        ("Title,,\n,,\n,2,", "line 2: the empty row under the title"),
        ("2\n\n3", "line 2: in a table of one column"),
        ("", "no cells"),
    ] {
        assert!(
            csv(saved, &[]).contains(fault),
            "{saved:?}: {}",
            csv(saved, &[])
        );
    }
}

fn image(pixels: &[[u8; 4]], format: ImageFormat) -> Vec<u8> {
    let image = RgbaImage::from_fn(pixels.len() as u32, 1, |x, _| Rgba(pixels[x as usize]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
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
    for format in [ImageFormat::Png, ImageFormat::Bmp] {
        let read = |entries| {
            cells(GridFile::from_image(
                &image(&pixels, format),
                &legend(entries),
            ))
        };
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
        read(&ROS.replace("0.196", "'0.25'"), greys, &[]),
        "1 1 # # # #"
    );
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
    let see_through = image(&[[255; 4], [255, 255, 255, 254]], ImageFormat::Png);
    assert_eq!(read(ROS, &see_through, &["unknown=3"]), "1 3");
    for (from, to, fault) in [
        ("negate: 0\n", "", "\"negate\" is missing"),
        ("0.05", "0", "\"resolution\" must be"),
        (", 0]", "]", "\"origin\" must be three numbers"),
        ("negate", "mode: fuzzy\nnegate", "trinary, scale or raw"),
        ("0]", "0", "line 4"),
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
