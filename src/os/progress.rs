//! The progress bar that every long command shows. It draws on stderr, and only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar over `total` steps, with the time left and room for a message.
pub fn bar(total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:20} {human_pos}/{human_len} {eta} left {wide_msg}");
    ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
