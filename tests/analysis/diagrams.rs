use damier::{Diagram, GameType, Palette, Position, Side};

use crate::{Folder, SHOT};

/// The centres of the pieces of draughts, in squares from the top left.
fn pieces(svg: &str) -> Vec<(u32, u32)> {
    let centre = |rest: &str| {
        let mut numbers = rest.split('"').filter_map(|part| part.parse::<u32>().ok());
        (numbers.next().unwrap() / 40, numbers.next().unwrap() / 40)
    };
    svg.split("<circle ").skip(1).map(centre).collect()
}

fn diagram(folder: &Folder, flags: &str) -> String {
    folder.succeed(&format!("diagram {flags} --out d.svg"));
    folder.read("d.svg")
}

#[test]
fn either_side_can_be_at_the_bottom() {
    let position = Position::from_fen(GameType::default(), "W:W46:B1").unwrap();
    let seen_by = |side| pieces(&Diagram::new(&position).bottom(side).to_string());
    assert_eq!(seen_by(Side::First), [(1, 0), (0, 9)]);
    assert_eq!(seen_by(Side::Second), [(8, 9), (9, 0)]);
}

#[test]
fn every_game_is_drawn_and_print_has_only_greys() {
    for game in GameType::all() {
        let mut position = Position::new(game);
        let start = Diagram::new(&position).to_string();
        let mv = position.legal_moves()[0];
        position.play(mv).unwrap();
        assert_ne!(
            Diagram::new(&position).to_string().split_once('\n').unwrap().1,
            start.split_once('\n').unwrap().1
        );

        let marked = Diagram::new(&position).arrow(&mv.path()).highlight(&mv.path());
        let svg = marked.palette(Palette::Print).to_string();
        for colour in svg.split("\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert_eq!(colour, colour[..colour.len() / 3].repeat(3), "{game}");
        }
        assert!(!svg.contains("NaN") && svg.ends_with("</svg>\n"), "{game}");
    }
}

#[test]
fn a_caption_stays_text() {
    let folder = Folder::with("");
    let caption = "</text><script>\u{1b}\u{ffff} & \"co\"";
    assert_eq!(folder.run("diagram --fen startpos --out d.svg --caption", &[caption]).0, 0);
    let svg = folder.read("d.svg");
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;") && svg.contains("&amp; &quot;co&quot;"));
    assert!(!svg.contains("<script") && !svg.contains(['\u{1b}', '\u{ffff}']));
}

#[test]
fn a_file_gives_the_position_after_any_move() {
    let folder = Folder::with(&format!("[FEN \"B:W28:B12\"] 7... 12-17 8. 28-23 *\n{SHOT} *"));
    for (flags, caption, count) in [
        ("--record 1", ">Black to play<", 2),
        ("--move 8", ">After 8. 28-23. Black to play<", 2),
        ("--record 2", ">After 4... 19x26. White to play<", 35),
        ("--record 2 --move 0", ">White to play<", 40),
        ("--record 2 --move 3", ">After 3. 34x23. Black to play<", 39),
        ("--record 2 --move 2...", ">After 2... 23-29. White to play<", 40),
    ] {
        let svg = diagram(&folder, &format!("games.pdn {flags}"));
        assert!(svg.contains(caption) && pieces(&svg).len() == count, "{flags}: {svg}");
    }
    folder.refuses(
        "diagram games.pdn --move 7 --out d.svg",
        1,
        "no move 7: its moves are 7... to 8",
    );
    folder.refuses("diagram games.pdn --record 3 --out d.svg", 1, "no record 3");
    folder.refuses("diagram games.pdn --move last --out d.svg", 2, "last");
}

#[test]
fn numbers_and_arrows_follow_the_flags() {
    let folder = Folder::with("");
    assert!(diagram(&folder, "--fen startpos").contains(">50</text>"));
    assert!(!diagram(&folder, "--fen startpos --no-numbers").contains(">50</text>"));
    assert!(diagram(&folder, "--fen startpos --game russian").contains(">h</text>"));
    // From the centre of 46 to that of 41, where the head has its tip.
    let svg = diagram(&folder, "--fen startpos --arrow 46-41");
    assert!(svg.contains("\"M20.0 380.0L") && svg.contains("\"M60.0 340.0L"), "{svg}");
    folder.refuses("diagram --fen startpos --arrow 46-51 --out d.svg", 2, "no square 51");
}

#[test]
fn a_sheet_has_the_records_diagrams_and_their_answers_apart() {
    let folder = Folder::with(&format!(
        "[Event \"<i>First\"] [FEN \"W:W28,32:B12,13\"] {{Start with 28-22}} 1. 28-22! {{a<b}} (1. 32-27) *\n\
         {SHOT} *\n\
         [FEN \"W:W27,29,39,40,45:B2,5,7,12,17\"] 1. 40-35?? 17-22! 2. 27x18 12x43 *\n\
         [FEN \"W:W28:B12\"] *\n"
    ));
    let said = folder.succeed("sheet games.pdn --out s.html");
    assert!(said.contains("diagrams 3\n") && said.contains("left out 1 "), "{said}");
    let sheet = folder.read("s.html");
    let (diagrams, answers) = sheet.split_once("<h1>Answers").unwrap();
    assert!(
        !diagrams.contains("28-22") && diagrams.contains("No. 2</b> Black to play"),
        "{diagrams}"
    );
    for words in ["1. 28-22!</b> <i>a&lt;b</i> (", "&lt;i&gt;First", "17-22!</b>", "no solution"] {
        assert!(answers.contains(words), "{words}: {answers}");
    }
    assert!(folder.succeed("sheet games.pdn --record 3- --out s.html").contains("diagrams 2\n"));
    folder.refuses("sheet games.pdn --record 2 --out s.html", 1, "no record starts from a diagram");
    folder.refuses("sheet games.pdn --record 3-1 --out s.html", 2, "3-1");
}

#[test]
fn a_missing_position_and_a_name_of_another_format_are_refused() {
    let folder = Folder::with("[FEN \"W:W28:B12\"] *");
    folder.refuses("diagram --out d.svg", 2, "--fen");
    folder.refuses("diagram games.pdn --fen startpos --out d.svg", 2, "--fen");
    folder.refuses("diagram games.pdn --out d.PNG", 2, "is SVG");
    folder.refuses("sheet games.pdn --out s.pdf", 2, "is HTML");
}
