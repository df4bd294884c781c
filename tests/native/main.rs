//! The native protocol, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod clients;
mod judgement;
mod library;
mod manual;
mod searching;
mod transcript;
