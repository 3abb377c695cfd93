//! The owner's own tables: games, the analysis board, puzzles and the history.

use serde_json::{Value, json};

use crate::client::{Page, Server, play_out, start};
use crate::pty::Terminal;
use crate::{PROGRAM, history_when, serve};

fn sit(server: &Server, table: &str) -> Page {
    server.visit(table, &server.owner)
}

fn says(view: &Value, text: &str) -> bool {
    format!("{} {}", view["status"], view["notes"]).contains(text)
}

#[test]
fn the_computer_replies_and_the_game_outlives_a_kill() {
    let mut server = serve(&[]);
    let table = server.create("computer", "lineup");
    let mut page = sit(&server, &table);
    assert!(history_when(&server, |_| true).is_empty());
    page.play(4);
    page.until_plays(2);
    let plays = page.plays();
    server.kill_and_restart();

    let mut page = sit(&server, &table);
    assert_eq!(
        (page.plays(), &page.view["subtitle"]),
        (plays, &json!("Rated game"))
    );
    page.command(json!({"do": "values", "on": true}));
    page.command(json!({"do": "hint"}));
    let view = page.until(|view| says(view, "Hint: "));
    let best = view["markers"].as_array().unwrap().last().unwrap();
    assert_eq!(view["values"].as_array().unwrap().len(), 28);
    assert_eq!(best["kind"]["best"], view["values"][0]["play"]);
    let games = history_when(&server, |_| true);
    assert_eq!((games.len(), &games[0]["rated"]), (1, &json!(false)));
}

#[test]
fn a_view_carries_the_effect_of_each_play() {
    let server = serve(&[]);
    let mut page = sit(&server, &server.create("two", "lineup"));
    page.play(4);
    page.play(4);
    let options = page.view["board"]["options"].as_array().unwrap();
    let boring = options
        .iter()
        .find(|o| o["disc"] == "boring" && o["landed"] == json!([4, 3]));
    let steps = json!([{"removed": [[4, 1], [4, 2]], "moved": [[[4, 3], [4, 1]]]}]);
    assert_eq!(boring.unwrap()["steps"], steps);
    std::thread::sleep(std::time::Duration::from_millis(450));
    page.command(json!({"do": "play", "play": "B4"}));
    assert_eq!(page.until_plays(3)["board"]["trail"][2]["steps"], steps);
}

/// Makes one play at the prompts of a real terminal, and waits until the history has that many.
fn play_in_terminal(server: &Server, arguments: &str, column: usize, plays: usize) {
    let home = server.home.path();
    let state = [("XDG_STATE_HOME", home.to_str().unwrap())];
    let mut terminal = Terminal::start(PROGRAM, home, arguments, &state);
    terminal.wait_for_prompt().keys(&format!("{column}\r"));
    history_when(server, |games| games.iter().any(|g| g["plays"] == plays));
}

#[test]
fn a_game_goes_between_the_terminal_and_the_page_through_the_history() {
    let server = serve(&[]);
    play_in_terminal(&server, "connect4 --mode hvh", 4, 1);
    let id = server.ask(json!({"ask": "lobby"})).json()["recent"][0]["id"].clone();
    let opened = server.ask(json!({"ask": "open", "id": id}));
    let table = opened.destination();
    let mut page = sit(&server, &table);
    page.play(5);

    // The page catches up when it gets the focus again, when it is reloaded, or before it plays.
    play_in_terminal(&server, "history continue", 3, 3);
    page.command(json!({"do": "refresh"}));
    page.until_plays(3);
    play_in_terminal(&server, "history continue", 2, 4);
    let mut page = sit(&server, &table);
    assert_eq!(page.plays(), "4,5,3,2");
    play_in_terminal(&server, "history continue", 7, 5);
    page.is_refused(page.play_command(6), "had moved on");
    page.play(1);
    assert_eq!(page.plays(), "4,5,3,2,7,1");
    let games = history_when(&server, |_| true);
    assert_eq!((games.len(), &games[0]["plays"]), (1, &json!(6)));
}

#[test]
fn a_save_goes_from_the_page_to_the_terminal_and_back() {
    let server = serve(&[]);
    let mut page = sit(&server, &server.create("two", "connect4"));
    page.play(4);
    let download = page.command(json!({"do": "download"}));
    let file = server.home.path().join("game.json");
    std::fs::write(&file, download["text"].as_str().unwrap()).unwrap();
    let mut terminal = assert_cmd::Command::from_std(server.command());
    let terminal = terminal
        .args(["connect4", "--load"])
        .arg(&file)
        .arg("--save")
        .arg(&file);
    terminal.write_stdin("5\n").assert().success();

    let save = std::fs::read_to_string(&file).unwrap();
    let upload = |text: &str| server.ask(json!({"ask": "upload", "text": text}));
    let table = upload(&save.replace('\n', "\r\n")).destination();
    assert_eq!(sit(&server, &table).plays(), "4,5");
    upload(&save[..40]).refused(400, "damaged");
    upload("hello").refused(400, "not a saved game");
}

#[test]
fn a_game_that_is_deleted_under_its_table_is_kept_again_by_its_next_play() {
    let server = serve(&[]);
    let mut page = sit(&server, &server.create("two", "connect4"));
    page.play(4);
    let id = history_when(&server, |_| true)[0]["id"].clone();
    server.ask(json!({"ask": "delete", "id": id})).json();
    page.play(3);
    assert_eq!(history_when(&server, |_| true)[0]["plays"], 2);
}

#[test]
fn rules_are_checked_with_their_cause() {
    let server = serve(&[]);
    let mut request = start("two", "lineup");
    request["settings"]["rules"]["rows"] = json!(9);
    server
        .as_owner("POST /api", &request.to_string())
        .refused(400, "more rows than columns");
    server.as_owner("POST /api", "{").refused(400, "malformed");
    let mistakes = start("mistakes", "lineup").to_string();
    server
        .as_owner("POST /api", &mistakes)
        .refused(400, "no finished game");

    request["settings"]["rules"] =
        json!({"game": "lineup", "rows": 8, "cols": 9, "win": 5, "specials": ["boring"]});
    let page = sit(
        &server,
        &server
            .as_owner("POST /api", &request.to_string())
            .destination(),
    );
    assert_eq!(page.view["board"]["options"].as_array().unwrap().len(), 18);
    assert!(
        page.view["guide"]["goal"]
            .as_str()
            .unwrap()
            .contains("5 in a line")
    );
}

#[test]
fn an_analysis_keeps_its_variations_and_its_place_through_a_kill() {
    let mut server = serve(&[]);
    let table = server.create("analysis", "connect4");
    let mut page = sit(&server, &table);
    page.is_refused(json!({"do": "paste", "text": "4,9"}), "no column 9");
    page.command(json!({"do": "paste", "text": "44556"}));
    page.command(json!({"do": "back"}));
    page.until(|view| view["position"] == "4,4,5,5");
    page.play(3);
    server.kill_and_restart();

    let mut page = sit(&server, &table);
    assert_eq!(
        (page.plays().as_str(), &page.view["position"]),
        ("4,4,5,5,6,3", &json!("4,4,5,5,3"))
    );
    let view = page.until(|view| view["busy"] == false);
    assert_eq!(view["values"][0]["words"], "loses in 1");
    assert_eq!(view["markers"].to_string().matches("threat").count(), 2);
}

#[test]
fn a_review_leads_to_its_better_line_a_retry_and_puzzles() {
    let server = serve(&[]);
    let mut page = sit(&server, &server.create("analysis", "connect4"));
    page.command(json!({"do": "paste", "text": "26533644424564655"}));
    page.command(json!({"do": "review"}));
    let view = page.until(|view| view["review"]["current"].is_number());
    assert_eq!(view["review"]["graph"].as_array().unwrap().len(), 17);
    assert_eq!(view["moves"][15]["mark"], "blunder");
    page.command(json!({"do": "main_line", "plays": 16}));
    let mut follow = |command: &str| {
        sit(
            &server,
            page.command(json!({"do": command}))["to"].as_str().unwrap(),
        )
    };

    let retry = follow("retry");
    assert_eq!(retry.plays(), "2,6,5,3,3,6,4,4,4,2,4,5,6,4,6");
    assert_eq!(retry.view["status"], "Your turn");
    follow("practise").until(|view| view["board"]["options"] != json!([]));
    page.command(json!({"do": "better_line"}));
    page.until(|view| view["moves"][16]["depth"] == 1 && view["moves"][16]["current"] == true);
}

#[test]
fn a_position_is_set_up_disc_by_disc() {
    let server = serve(&[]);
    let mut page = sit(&server, &server.create("analysis", "connect4"));
    page.command(json!({"do": "edit"}));
    page.until(|view| view["kind"] == "editor");
    page.play(4);
    page.play(4);
    page.is_refused(json!({"do": "finish"}), "Player 1");
    page.command(json!({"do": "brush", "side": 2}));
    page.play(5);
    page.command(json!({"do": "finish"}));
    let view = page.until(|view| view["kind"] == "analysis");
    assert!(
        view["position"]
            .as_str()
            .unwrap()
            .ends_with("/...@.../...@#..")
    );
}

#[test]
fn a_puzzle_outlives_a_kill_and_its_solution_solves_it() {
    let mut server = serve(&[]);
    let table = server.create("puzzles", "connect4");
    let is_set = |view: &Value| view["board"]["options"] != json!([]);
    let mut page = sit(&server, &table);
    page.until(is_set);
    page.is_refused(json!({"do": "analyze"}), "Answer first");
    let grid = page.view["board"]["grid"].clone();
    server.kill_and_restart();

    let mut page = sit(&server, &table);
    assert_eq!(page.until(is_set)["board"]["grid"], grid);
    page.command(json!({"do": "solution"}));
    page.command(json!({"do": "forward"}));
    let trail = page.until(|view| view["board"]["grid"] != grid)["board"]["trail"].clone();
    let column = &trail.as_array().unwrap().last().unwrap()["landed"][0];
    page.command(json!({"do": "retry"}));
    page.until(is_set);
    page.play(column.as_u64().unwrap() as usize);
    let view = page.until(|view| view["busy"] == false);
    assert!(says(view, "Solved") || is_set(view), "{view}");
}

/// The number of the server's engine threads that are running or ready to.
#[cfg(target_os = "linux")]
fn engines_at_work(server: &Server) -> usize {
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap();
    let states = threads.filter_map(|t| std::fs::read_to_string(t.ok()?.path().join("stat")).ok());
    states.filter(|state| state.contains("(engine) R")).count()
}

#[test]
#[cfg(target_os = "linux")]
fn analyses_hold_up_no_game_and_stop_when_their_visitors_leave() {
    let server = serve(&[]);
    // That is more than the pool runs at once, and each would take half a minute.
    let tables: Vec<String> = (0..12)
        .map(|_| server.create("analysis", "lineup"))
        .collect();
    let mut boards: Vec<Page> = tables.iter().map(|table| sit(&server, table)).collect();
    let mut page = sit(&server, &server.create("computer", "connect4"));
    page.play(4);
    page.until_plays(2);
    let (_, mut host, mut guest) = server.friends("connect4");
    play_out(&mut host, &mut guest, &[4, 4]);
    boards[11].is_refused(json!({"do": "play_best"}), "not known yet");

    // Were the others not cancelled, the first would have run to its end before the last began.
    let mut last = boards.pop().unwrap();
    drop(boards);
    last.until(|view| view["values"] != json!([]));
    assert_eq!(sit(&server, &tables[0]).view["busy"], true);
    drop(last);
    crate::eventually(|| (engines_at_work(&server) == 0).then_some(()));
}
