//! What Damier's web pages share. Each is one file, which fetches nothing.

use super::markup::escape;

/// All that comes before a page's content.
pub fn head(title: &str, style: &str) -> String {
    let (title, shared) = (escape(title), include_str!("page.css"));
    format!(include_str!("head.html"), title = title, shared = shared, style = style)
}
