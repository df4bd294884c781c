//! Damier as a Python module.
