use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use gridwright_app::notation::Reader;
use gridwright_engine::{Effort, Limits};
use gridwright_rules::{Level, Player, Position, Rules, Variant};

use super::go::Go;
use super::*;

/// A conversation with our engine, which runs on a thread of its own.
struct Talk(Sender<String>, Receiver<String>);

impl Talk {
    fn new(variant: Variant) -> Self {
        let ((input, lines), (output, replies)) = (mpsc::channel(), mpsc::channel());
        let settings = Settings {
            reader: Reader::new(Rules::standard(variant)),
            level: Level::Best,
            effort: Effort::default(),
            seed: 1,
            keeps_seed: true,
        };
        let send = move |line: &str| Ok(output.send(line.to_owned())?);
        std::thread::spawn(move || serve(settings, lines.into_iter().map(Ok), send));
        Self(input, replies)
    }

    /// Sends lines, and gives the replies up to the first that starts with `last`.
    fn until(&self, lines: &str, last: &str) -> Vec<String> {
        lines
            .lines()
            .for_each(|line| self.0.send(line.into()).unwrap());
        let mut replies = Vec::new();
        while !replies
            .last()
            .is_some_and(|line: &String| line.starts_with(last))
        {
            replies.push(self.1.recv_timeout(Duration::from_secs(120)).unwrap());
        }
        replies
    }

    fn reply(&self, lines: &str, last: &str) -> String {
        self.until(lines, last).pop().unwrap()
    }

    /// Sends lines and ends the input. Gives all replies but the search's reports.
    fn script(self, lines: &str) -> Vec<String> {
        lines
            .lines()
            .for_each(|line| self.0.send(line.into()).unwrap());
        drop(self.0);
        self.1
            .iter()
            .filter(|line| !line.starts_with("info depth"))
            .collect()
    }
}

#[test]
fn it_introduces_itself_and_its_options() {
    let lines = Talk::new(Variant::Connect4)
        .until("ugi", "ugiok")
        .join("\n");
    for part in [
        "id name",
        "name level type combo default best",
        "threads",
        "memory",
        "seed",
    ] {
        assert!(lines.contains(part), "{lines}");
    }
}

#[test]
fn the_queries_follow_the_position() {
    let talk = Talk::new(Variant::LineUp);
    for (position, answers) in [
        ("startpos", "false true none"),
        ("startpos moves O4 5 b4", "false false none"),
        ("startpos moves 1 2 1 2 1 2 1", "true false p1win"),
        ("startpos moves 1 2 1 2 1 2 3 2", "true true p2win"),
        (
            "fen ......./......./......./......./......./...@#.. 2 15,1,2,2 14,2,2,2 moves O1",
            "false true none",
        ),
    ] {
        let ask = |query| {
            talk.reply(&format!("position {position}\nquery {query}"), "response")[9..].to_owned()
        };
        assert_eq!(["gameover", "p1turn", "result"].map(ask).join(" "), answers);
    }
}

#[test]
fn every_kind_of_limit_gives_the_winning_play() {
    for variant in [Variant::Connect4, Variant::LineUp] {
        let talk = Talk::new(variant);
        for limit in [
            "",
            "depth 2",
            "nodes 1000",
            "movetime 500",
            "p1time 9000 p2time 9 p1inc 5 p2inc 5",
        ] {
            let replies = talk.until(
                &format!("position startpos moves 1 2 1 2 1 7\ngo {limit}"),
                "bestmove",
            );
            let [.., info, best] = &replies[..] else {
                panic!("{replies:?}")
            };
            assert!(
                info.contains(" score mate 1 ") && best.ends_with('1'),
                "{replies:?}"
            );
        }
    }
}

#[test]
fn a_clock_that_has_run_out_still_gives_a_play() {
    let talk = Talk::new(Variant::Connect4);
    for limit in ["movetime 0", "p1time -3 p2time 0", "nodes 0", "depth 0"] {
        assert!(
            talk.reply(&format!("go {limit}"), "bestmove")
                .starts_with("bestmove O")
        );
    }
}

#[test]
fn an_infinite_search_answers_questions_and_waits_for_stop() {
    for (variant, plays) in [(Variant::LineUp, ""), (Variant::Connect4, "1 2 1 2 1 2")] {
        let talk = Talk::new(variant);
        talk.until(
            &format!("position startpos moves {plays}\ngo infinite"),
            "info depth",
        );
        let meanwhile = talk
            .until("isready\nposition startpos\nquery gameover", "response")
            .join("\n");
        assert!(meanwhile.contains("readyok") && meanwhile.contains("send stop first"));
        assert!(!meanwhile.contains("bestmove"));
        talk.reply("stop", "bestmove");
        assert_eq!(talk.script("stop\nisready"), ["readyok"]);
    }
}

#[test]
fn a_script_is_answered_in_order() {
    let script = "position startpos moves 1 2 1 2 1 2\ngo depth 3\nposition startpos moves 7 2 7 2 7\n\
                  query p1turn\ngo depth 3\ngo infinite";
    let replies = Talk::new(Variant::Connect4).script(script);
    assert_eq!(
        replies,
        [
            "bestmove O1",
            "response false",
            "bestmove O7",
            "bestmove O7"
        ]
    );
    let replies = Talk::new(Variant::LineUp).script("go depth 99\ngo depth 99\nquit\nisready");
    assert!(replies.len() == 2 && replies.iter().all(|line| line.starts_with("bestmove")));
}

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let talk = Talk::new(Variant::Connect4);
    for (line, cause) in [
        ("hello \x1b", "'hello' is not a command"),
        ("position", "startpos|fen"),
        ("position startpos 4 4", "startpos|fen"),
        (
            "position startpos moves 4 4 9",
            "play 3 (9): there is no column 9",
        ),
        (
            "position startpos moves 1 2 1 2 1 2 1 2",
            "play 8 (2): the game is over",
        ),
        (
            "position fen ......./......./......./......./...@.../.......",
            "floating",
        ),
        ("go depth", "depth needs a whole number"),
        ("go movetime -1", "at least 0"),
        ("go p1time 50", "give p2time"),
        ("go ponder", "'ponder' is not a limit"),
        ("query score", "gameover, p1turn and result"),
        ("setoption name threads value 0", "from 1 to 256"),
        ("setoption name level value 13", "not a level"),
        ("setoption name colour value red", "not an option"),
        ("setoption level 3", "setoption name NAME"),
    ] {
        // After a refused position every `go` is refused too, until another is sent.
        talk.until("position startpos moves 4\nisready", "readyok");
        let replies = talk.until(&format!("{line}\nquery p1turn"), "response");
        assert!(
            replies[0].starts_with("info string") && replies[0].contains(cause),
            "{replies:?}"
        );
        let expected = ["bestmove none", "response false"];
        assert_eq!(
            replies[1..],
            expected[usize::from(!line.starts_with("go"))..]
        );
    }
    let over = talk.script("position startpos moves 1 2 1 2 1 2 1\ngo");
    assert!(over[0].contains("the game is over") && over[1] == "bestmove none");
}

#[test]
fn the_level_and_the_seed_choose_the_play() {
    let talk = Talk::new(Variant::LineUp);
    talk.until(
        "setoption name Level value random\nsetoption name hash value 1\nisready",
        "readyok",
    );
    let play = |seed| {
        talk.reply(
            &format!("setoption name seed value {seed}\nuginewgame\ngo"),
            "bestmove",
        )
    };
    let plays: Vec<String> = (0..8).map(play).collect();
    assert_eq!(plays, (0..8).map(play).collect::<Vec<_>>());
    assert!(plays.iter().any(|play| *play != plays[0]));
}

#[test]
fn a_play_never_takes_more_than_half_of_the_clock() {
    let position = Position::new(Rules::standard(Variant::LineUp));
    let limits = |line: &str| {
        Go::parse(line.split(' '))
            .unwrap()
            .limits(&position, Player::One, Duration::ZERO)
            .unwrap()
    };
    let ms = |ms| Limits::NONE.time(Duration::from_millis(ms));
    assert_eq!(limits("p1time 1430 p2time 1 p1inc 100"), ms(175));
    assert_eq!(limits("p1time 230 p1inc 9000"), ms(100));
    assert_eq!(limits("p1time 20"), ms(0));
    assert_eq!(limits("movetime 100 depth 3"), ms(85).depth(3));
}
