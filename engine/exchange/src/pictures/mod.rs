//! The pictures that lie beside a game's file.

mod album;
mod cmyk;
mod jpeg;

pub use album::{Album, PictureError};
