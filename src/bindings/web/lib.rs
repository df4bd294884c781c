//! Damier in a browser.
