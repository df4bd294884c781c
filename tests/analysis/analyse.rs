use serde_json::{Value, json};

use crate::Folder;

const ANALYSE: &str = "analyse games.pdn --depth 6";
const GAME: &str = "[White \"<script>alert(1)</script>\"]\n[Black \"Bea\"]\n\
    1. 32-28 18-23 2. 37-32 {</script><img src=x> & \"so\"} 23-29 3. 34x23 17-22 4. 28x17 19x26 0-2\n";

/// What is said on stdout and stderr, and the annotated games on one line.
fn analysis_of(text: &str, flags: &str) -> (String, String) {
    let folder = Folder::with(text);
    folder.write("more.pdn", "[White \"Cas\"] [Black \"Ann\"] 1. 35-30 *");
    let said = folder.succeed(format!("{ANALYSE} {flags}").trim());
    (said, folder.read("games-analysed.pdn").replace('\n', " "))
}

/// What is said, and the page.
fn page_of(text: &str) -> (String, String) {
    let folder = Folder::with(text);
    (folder.succeed(&format!("{ANALYSE} --html games.html")), folder.read("games.html"))
}

fn first_game_of(page: &str) -> Value {
    let rest = page.split_once("id=\"data-g1\">").unwrap().1;
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn finds_the_blunder_and_its_punishment() {
    let (said, annotated) = analysis_of(GAME, "");
    assert!(said.contains("2. 37-32??") && said.contains('█'), "{said}");
    assert!(said.contains("punished  2... 23-29") && said.contains("→ Black +"), "{said}");
    assert!(annotated.contains("37-32?? {</script><img src=x> & \"so\"} {[%eval -"), "{annotated}");
    assert!(annotated.contains("23-29 punishes it.} ( 2. "), "{annotated}");
    assert!(annotated.contains("( 2. 37-32 23-29 3. "), "{annotated}");
    let checked = Folder::with(&annotated).succeed("pdn check games.pdn");
    assert_eq!(checked, "records 1 legal 1 plies 8\n");
}

#[test]
fn the_page_keeps_the_files_text_as_text() {
    let page = page_of(GAME).1;
    assert!(page.contains("&lt;script&gt;") && !page.contains("<img"));
    assert_eq!(page.matches("</script>").count(), 2);
    let comment = &first_game_of(&page)["nodes"][3]["comment"];
    assert!(comment.as_str().unwrap().starts_with("</script><img src=x> & \"so\""), "{comment}");
}

#[test]
fn the_page_has_every_position_and_points_to_the_engines_lines() {
    let game = first_game_of(&page_of(&GAME.replace("18-23", "18-23 (1... 19-23 2. 28x19)")).1);
    let nodes = game["nodes"].as_array().unwrap();
    let at = |index: &Value| index.as_u64().unwrap() as usize;
    for node in &nodes[1..] {
        let mut board =
            Vec::from_iter(nodes[at(&node["parent"])]["board"].as_str().unwrap().chars());
        let path = node["path"].as_array().unwrap();
        board.swap(at(&path[0]), at(path.last().unwrap()));
        node["taken"].as_array().into_iter().flatten().for_each(|square| board[at(square)] = '.');
        assert_eq!(node["board"], String::from_iter(board), "{node}");
    }
    let blunder = nodes.iter().find(|node| node["mark"] == "??").unwrap();
    let [better, refutation] =
        ["better", "refutation"].map(|line| &nodes[at(&blunder["fault"][line])]);
    assert_eq!(
        (&better["line"]["kind"], &better["parent"]),
        (&json!("better"), &blunder["parent"])
    );
    assert!(better["text"] != "37-32" && refutation["text"] == "37-32");
}

#[test]
fn the_totals_count_games_without_moves_and_each_player_once() {
    let page = page_of(
        "[White \"Jansen, Piet\"] [Black \"Bea\"] [Result \"2-0\"] 2-0\n\
         [White \"Béa\"] [Black \"jansen, piet\"] [Result \"1-1\"] 1. 32-28 1-1\n\
         [White \"Piet Jansen\"] [Black \"Cas\"] [Result \"0-2\"] 1. 32-28 0-2\n\
         [White \"Bea\"] [Result \"2-0\"] [FEN \"W:W28:B23\"] 2-0\n",
    )
    .1;
    assert!(page.contains("<td>Jansen, Piet<td>3<td>+1 =1 −1<"), "{page}");
    assert!(page.contains("<td>Bea<td>2<td>+0 =1 −1<"), "{page}");
}

#[test]
fn a_game_that_is_cut_short_says_so() {
    for text in [
        "1. 32-28 18-23 2. 33-29 23x32 3. 37x28 17-28 4. 39-33 *",
        "1. 32-28 18-23 2. 33-29 23x32 3. 37x28 /FEN \"W:W28:B23\"/ 4. 28x19 *",
    ] {
        let (said, page) = page_of(text);
        assert!(said.contains("\nAnalysed to move 3: "), "{said}");
        assert_eq!(page.matches("Analysed to move 3: ").count(), 2, "in the index and in the game");
    }
    assert!(!page_of(GAME).0.contains("Analysed to"));
}

#[test]
fn a_bad_game_fails_the_run_but_the_others_are_analysed() {
    let folder = Folder::with(&format!("[FEN \"W:W99:B1\"] *\n{GAME}"));
    folder.refuses(ANALYSE, 1, "99");
    assert!(folder.read("games-analysed.pdn").contains("??"));
    folder.succeed(&format!("{ANALYSE} --record 2"));
}

#[test]
fn a_missed_combination_is_called_that() {
    let (said, annotated) = analysis_of("1. 32-28 18-23 2. 37-32 12-18 *", "");
    assert!(said.contains("Blunder, a missed combination"), "{said}");
    assert!(annotated.contains("a missed combination. 23-29 was better.}"), "{annotated}");
}

#[test]
fn a_second_pass_replaces_only_its_own_notes() {
    let first = analysis_of(&GAME.replace("18-23", "18-23 (1... 19-23 {Usual})"), "").1;
    assert!(first.contains("( 1... 19-23 {Usual} )") && first.contains("??"), "{first}");
    assert_eq!(analysis_of(&first, "").1, first);
}

#[test]
fn a_diagram_gets_its_verdict_and_solution() {
    let (said, annotated) = analysis_of("[GameType \"21\"] [FEN \"W:W31,27,19:B17,12,5\"] *", "");
    assert!(said.contains("White wins") && annotated.contains("1... 19-16"), "{said}{annotated}");
    assert_eq!(analysis_of(&annotated, "").1, annotated);
}

#[test]
fn a_typo_spoils_only_the_rest() {
    let (said, annotated) = analysis_of("1. 32-28 18-23 2. 33-27 {Oops} 12-18 *", "");
    assert!(said.contains("games.pdn:1: warning: illegal move 33-27"), "{said}");
    assert_eq!(annotated.matches("[%eval").count(), 2);
    assert!(annotated.contains("33-27 (Oops) 12-18"), "{annotated}");
}

#[test]
fn picks_games_from_several_files_and_keeps_their_order() {
    let game = |name| format!("[White \"{name}\"] 1. 32-28 18-23 *\n");
    let text = ["Ann", "Bea", "Anna", "Dirk"].map(game).concat();
    let whites = |flags| {
        let annotated = analysis_of(&text, flags).1;
        let names = annotated.split("[White \"").skip(1).filter_map(|rest| rest.split('"').next());
        Vec::from_iter(names).join(" ")
    };
    assert_eq!(whites("more.pdn --threads 3"), "Ann Bea Anna Dirk Cas");
    assert_eq!(whites("more.pdn --player ANN"), "Ann Anna Cas");
    assert_eq!(whites("more.pdn --black ann"), "Cas");
    assert_eq!(whites("more.pdn --pattern W30"), "Cas");
    assert_eq!(whites("--record 1,3-"), "Ann Anna Dirk");
    Folder::with(&text).refuses("analyse games.pdn --record 1,4-2", 2, "4-2");
}
