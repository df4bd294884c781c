//! The weights, books and endgame tables that are built in.
