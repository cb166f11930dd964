//! A hex or a track box, by what lasts from one edit to the next.

use super::BoxId;
use crate::hex::Hex;

/// Something that can be pointed at on the sheet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SheetPlace {
    Hex(Hex),
    Box(BoxId),
}
