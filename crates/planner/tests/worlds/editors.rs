//! Levels from Tiled, LDtk and NumPy, and places that a text grid marks.

use gridwright_planner::{Cell, GridFile, Invalid, ReadOptions};

use crate::formats::{cells, legend, readings};

/// The tiles of every test map are 0, 7, 0 and 0, 7 flipped, 2.
const WALLS: &str = "1 # 1 / 1 # #";
const CSV: &str = r#"<data encoding="csv">
0,7,0,
0,2147483655,2
</data>"#;
const PACKED: [(&str, &str); 4] = [
    ("", "AAAAAAcAAAAAAAAAAAAAAAcAAIACAAAA"),
    ("zlib", "eJxjYGBgYGdAACC7gQlIAwADZACR"),
    ("gzip", "H4sIAAAAAAACA2NgYGBgZ0AAILuBCUgDALMdr1MYAAAA"),
    ("zstd", "KLUv/QRYpQAAcAAAAAAHAAcAAIACAAAAAQAbKAKQvZXq"),
];

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map width="3" height="2" {attributes}>
        <tileset firstgid="1" source="missing.tsx"/><objectgroup name="Things"/>{layers}</map>"#
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2">{data}</layer>"#)
}

fn tmj(layer: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "layers": [{{"name": "Things", "objects": []}},
        {{"name": "Group", "layers": [{{"name": "Walls", "width": 3, "height": 2, {layer}}}]}}]}}"#
    )
}

fn tiled(text: &str, entries: &[&str]) -> String {
    cells(GridFile::from_tiled(text, &legend(entries)))
}

#[test]
fn a_tiled_layer_is_the_same_in_every_encoding() {
    let xml = r#"<data><tile/><tile gid="7"/><tile/><tile gid="0"/><tile gid="2147483655"/><tile gid="2"/></data>"#;
    let mut files = vec![
        tmx("", &layer("Walls", CSV)),
        tmx(r#"orientation="isometric""#, &layer("Walls", xml)),
        tmj(r#""data": [0, 7, 0, 0, 2147483655, 2]"#),
    ];
    for (compression, text) in PACKED {
        let data =
            format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>");
        files.push(tmx("", &layer("Walls", &data)));
        let text = text.replace('/', r"\/");
        files.push(tmj(&format!(
            r#""compression": "{compression}", "data": "{text}""#
        )));
    }
    for file in files {
        assert_eq!(tiled(&file, &[]), WALLS, "{file}");
        assert_eq!(
            tiled(&file, &["7=4", "empty=wall", "other=free"]),
            "# 4 # / # 4 1"
        );
    }
}

#[test]
fn a_refusal_lists_the_layers_and_each_name_opens_its_own() {
    let ground = layer("Ground", r#"<data encoding="csv">1,1,1,1,1,0</data>"#);
    let walls = layer("Walls", CSV);
    let file = tmx(
        "",
        &format!(
            r#"{ground}<group name="Upper">{walls}</group>{}"#,
            layer("Ground", CSV)
        ),
    );
    let read = |options: &ReadOptions| GridFile::from_tiled(&file, options);
    assert_eq!(readings(&[], read), ["# # # / # # 1", WALLS, WALLS]);
    let named = |name: &str| {
        let mut options = ReadOptions::default();
        options.layer = Some(name.into());
        cells(read(&options))
    };
    assert_eq!(named("walls"), WALLS);
    assert_eq!(named("Things"), "it has no one tile layer named \"Things\"");
}

#[test]
fn a_tiled_map_without_a_square_finite_grid_is_refused_by_name() {
    let walls = layer("Walls", CSV);
    for (file, fault) in [
        (tmx(r#"orientation="hexagonal""#, &walls), "hexagonal"),
        (tmx(r#"orientation="staggered""#, &walls), "staggered"),
        (tmx(r#"infinite="1""#, &walls), "infinite"),
        (
            r#"{"infinite": true, "layers": [{"chunks": []}]}"#.to_owned(),
            "infinite",
        ),
        (tmx("", ""), "no tile layer"),
        (tmj(r#""data": [0, 7]"#), "its data has 2"),
        (
            tmj(r#""compression": "zlib", "data": "AAAA""#),
            "cannot be decoded",
        ),
        (
            tmx("", &walls.replace("\"3\"", "\"99999999\"")),
            "25,000,000",
        ),
        ("<svg/>".to_owned(), "not a Tiled map"),
    ] {
        assert!(tiled(&file, &[]).contains(fault), "{}", tiled(&file, &[]));
    }
}

fn ldtk_level(name: &str, layers: &[(&str, &str)]) -> String {
    let layer = |(kind, data): &(&str, &str)| {
        format!(
            r#"{{"__identifier": "{kind}", "__type": "{kind}", "__cWid": 3, "__cHei": 2, "__gridSize": 8, {data}}}"#
        )
    };
    let layers: Vec<String> = layers.iter().map(layer).collect();
    format!(
        r#"{{"identifier": "{name}", "layerInstances": [{}]}}"#,
        layers.join(",")
    )
}

#[test]
fn an_ldtk_project_gives_one_layer_of_one_level() {
    let values = (
        "IntGrid",
        r#""intGridCsv": [0, 7, 0, 0, 7, 2], "autoLayerTiles": [{"px": [0, 0], "t": 1}]"#,
    );
    let old_values = ("IntGrid", r#""intGrid": [{"coordId": 5, "v": 0}]"#);
    let tiles = (
        "Tiles",
        r#""intGridCsv": [], "gridTiles": [{"px": [16, 0], "t": 0}, {"px": [-8, 0], "t": 0}]"#,
    );
    let first = ldtk_level("A", &[("Entities", r#""entityInstances": []"#), values]);
    let external = r#"{"identifier": "B", "layerInstances": null, "externalRelPath": "b.ldtkl"}"#;
    let second = ldtk_level("B", &[tiles, old_values]);
    let read = |text: &str, options: &ReadOptions| {
        GridFile::from_ldtk(text, options, |path| match path {
            "b.ldtkl" => Ok(second.clone()),
            _ => Err(Invalid::new("no such file")),
        })
    };
    for project in [
        format!(r#"{{"levels": [{first}, {external}]}}"#),
        format!(
            r#"{{"levels": [], "worlds": [{{"identifier": "W", "levels": [{first}, {external}]}}]}}"#
        ),
    ] {
        assert_eq!(
            readings(&[], |options| read(&project, options)),
            [WALLS, "it has 2 grid layers"]
        );
    }
    assert_eq!(
        readings(&[], |options| read(&second, options)),
        ["1 1 # / 1 1 1", "1 1 1 / 1 1 #"]
    );
    assert_eq!(
        cells(read(&first, &(&legend(&["7=water"])).into())),
        "1 ~ 1 / 1 ~ #"
    );
}

fn npy(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!(
        "{{'descr': '{descr}', 'fortran_order': {fortran_order}, 'shape': ({shape}), }}  \n"
    );
    [
        b"\x93NUMPY\x01\0",
        &(header.len() as u16).to_le_bytes()[..],
        header.as_bytes(),
        data,
    ]
    .concat()
}

#[test]
fn a_numpy_array_is_the_same_in_every_type_and_order() {
    let halves = [0x3c00_u16, 0x4000, 0x7c00, 0x3c00, 0x4700, 0x4200];
    for (descr, order, data) in [
        ("|u1", "False", vec![1, 2, 0, 1, 7, 3]),
        ("|i1", "True", vec![1, 1, 2, 7, 255, 3]),
        (
            ">i4",
            "False",
            [1, 2, -1, 1, 7, 3].map(i32::to_be_bytes).concat(),
        ),
        (
            "<i8",
            "False",
            [1, 2, -1, 1, 7, 3].map(i64::to_le_bytes).concat(),
        ),
        ("<f2", "False", halves.map(u16::to_le_bytes).concat()),
        (
            "<f4",
            "False",
            [1.0, 2.0, 0.0, 1.0, 7.0, 3.0]
                .map(f32::to_le_bytes)
                .concat(),
        ),
        (
            "<f8",
            "False",
            [1.0, 2.0, f64::NAN, 1.0, 7.0, 3.0]
                .map(f64::to_le_bytes)
                .concat(),
        ),
    ] {
        let file = GridFile::from_npy(&npy(descr, order, "2, 3", &data), &legend(&["nan=wall"]));
        assert_eq!(cells(file), "1 2 # / 1 7 3", "{descr}");
    }
    let mask = npy("|b1", "False", "1, 2", &[0, 1]);
    assert_eq!(
        readings(&[], |options| GridFile::from_npy(&mask, &options.legend)),
        ["1 #", "# 1"]
    );
    for (bytes, fault) in [
        (npy("|u1", "False", "3,", &[1; 3]), "this array has 1"),
        (npy("|O", "False", "1, 1", &[1; 8]), "real numbers"),
        (npy("<f8", "False", "2, 2", &[1; 31]), "cut short"),
        (npy("<f8", "False", "9999, 9999", &[]), "25,000,000"),
        (b"PK".to_vec(), "numpy.save"),
    ] {
        assert!(
            cells(GridFile::from_npy(&bytes, &legend(&[]))).contains(fault),
            "{fault}"
        );
    }
}

#[test]
fn a_symbol_that_occurs_once_is_a_free_place() {
    let read = |text: &str, places: [&str; 3]| {
        let mut options = ReadOptions::default();
        options.add_places(places);
        GridFile::from_text(text, &options)
    };
    for text in [
        "@#.\n..E",
        "@ # .\n. . E",
        "@,0,1\n1,2,E",
        "height 2\nwidth 3\nmap\n@T.\n..E",
    ] {
        let file = read(text, ["@", "E", "1,1"]).unwrap();
        assert_eq!(
            [file.place("@"), file.place("E")],
            [Some(Cell::new(0, 0)), Some(Cell::new(2, 1))]
        );
        assert!(cells(Ok(file)).starts_with("1 # 1 / 1"), "{text}");
    }
    assert_eq!(
        cells(read("S01\n00E", ["S", "E", ""])).split(',').next(),
        Some("its only numbers are 0 and 1")
    );
    assert!(cells(read("S.S", ["S", "", ""])).ends_with("\"S\" is at 0,0 and at 2,0"));
    assert!(cells(read("S..", ["S", "E", ""])).ends_with("no cell is \"E\""));
}
