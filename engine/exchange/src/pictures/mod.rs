//! The pictures that lie beside a game's file.

mod album;
mod cmyk;
mod gradient;
mod jpeg;
mod svg;

pub use album::{Album, PictureError};
