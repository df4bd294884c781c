//! What Damier's web pages share. Each is one file, which fetches nothing.

use crate::files::FileKind;
use crate::pdn::Naming;
use crate::position::Position;
use crate::types::{Piece, Square};

pub const WEB_PAGE: FileKind =
    FileKind { name: "a web page", fits: |start| start.trim_ascii_start().starts_with(b"<") };

/// Whatever came from a file passes through here.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let text = text.replace(char::is_control, " ");
    entities.iter().fold(text, |text, (sign, entity)| text.replace(*sign, entity))
}

/// All that comes before a page's content.
pub fn head(title: &str, style: &str) -> String {
    let (title, shared) = (escape(title), include_str!("page.css"));
    format!(include_str!("head.html"), title = title, shared = shared, style = style)
}

/// The name of a piece's picture in `head.html`.
pub fn piece_name(naming: Naming, piece: Piece) -> char {
    let letter = if piece.side() == Some(naming.white()) { 'w' } else { 'b' };
    if matches!(piece, Piece::King(_)) { letter.to_ascii_uppercase() } else { letter }
}

/// A square's column and row from the top left, with White below.
pub fn place(naming: Naming, Square { file, rank }: Square) -> (u8, u8) {
    let last = naming.game.files() - 1;
    if naming.white() == naming.game.white() { (file, last - rank) } else { (last - file, rank) }
}

/// A board of draughts, in which a square is 10 units wide.
pub fn diagram(naming: Naming, position: &Position) -> String {
    let (mut dark, mut contents) = (String::new(), String::new());
    for square in naming.game.squares() {
        let (column, row) = place(naming, square);
        let (x, y) = (10 * column, 10 * row);
        dark += &format!("M{x} {y}h10v10h-10z");
        if let Some(piece) = position.piece_at(square) {
            contents +=
                &format!("<use href=\"#{}\" x=\"{x}\" y=\"{y}\"/>", piece_name(naming, piece));
        }
        contents +=
            &format!("<text x=\"{x}.3\" y=\"{}.3\">{}</text>", y + 2, naming.square_name(square));
    }
    format!(
        "<svg class=\"board\" viewBox=\"0 0 {0} {0}\" role=\"img\" aria-label=\"{1}\">\
         <path class=\"dark\" d=\"{dark}\"/>{contents}</svg>\n",
        10 * naming.game.files(),
        naming.fen_text(position),
    )
}
