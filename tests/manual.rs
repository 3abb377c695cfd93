//! Runs every `console` example in the README and the manual, and checks each command's help.
//!
//! A page's examples run in order in one empty folder. `$ cat FILE` makes FILE from the lines
//! under it. Standard error comes first, a line `...` stands for any lines, and `...` within a
//! line for any text.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Folder, run};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let docs = docs.map(|entry| entry.unwrap().path());
    let pages = docs.filter(|page| page.extension().unwrap() == "md");
    pages.chain([root.join("README.md")]).collect()
}

fn line_matches(expected: &str, line: &str) -> bool {
    let Some((start, rest)) = expected.split_once("...") else {
        return expected == line;
    };
    let Some(line) = line.strip_prefix(start) else {
        return false;
    };
    let mut cuts = (0..=line.len()).filter(|&cut| line.is_char_boundary(cut));
    cuts.any(|cut| line_matches(rest, &line[cut..]))
}

fn matches(expected: &[&str], lines: &[&str]) -> bool {
    match (expected, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skip| matches(rest, &lines[skip..])),
        // A map's row is all dots and letters, and means just what it says.
        ([first, rest @ ..], [line, more @ ..]) => {
            let wild = first.contains(' ') && !first.contains("....");
            (first == line || wild && line_matches(first, line)) && matches(rest, more)
        }
        _ => expected.is_empty() && lines.is_empty(),
    }
}

#[test]
fn every_example_prints_what_its_page_says() {
    let mut examples = 0;
    for page in pages() {
        let (text, folder) = (
            fs::read_to_string(&page).unwrap().replace('\r', ""),
            Folder::new(),
        );
        let blocks = text.split("```console").skip(1);
        let blocks = blocks.map(|block| block.split_once("```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            if let Some(file) = command.strip_prefix("cat ") {
                folder.write(file, expected);
                continue;
            }
            let ran = folder.run(command.strip_prefix("gridwright ").expect(command), "");
            let printed = ran.err + &ran.out;
            let [expected, lines] =
                [expected, &printed].map(|t| t.trim_end().lines().collect::<Vec<_>>());
            assert!(
                matches(&expected, &lines),
                "{page:?}\n$ {command}\n{printed}"
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}

#[test]
fn every_commands_help_has_an_example() {
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = run(&format!("{command} --help"), "").ok();
        assert!(help.contains("Example"), "{command}");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        for line in listed.take_while(|line| !line.is_empty()) {
            let name = line[2..].split(' ').next().unwrap();
            if !["", "help"].contains(&name) {
                commands.push(format!("{command} {name}"));
            }
        }
    }
}

#[test]
fn completions_and_man_pages_cover_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            run(&format!("completions {shell}"), "")
                .ok()
                .contains("specials")
        );
    }
    let folder = Folder::new();
    assert!(folder.run("man", "").ok().contains(".TH gridwright 1"));
    folder.run("man --dir man1", "").ok();
    assert!(
        folder
            .read("man1/gridwright-lineup-test.1")
            .contains("json")
    );
}
