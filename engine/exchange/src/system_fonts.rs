//! The computer's own fonts, which lend the letters that ours lack.

use fontdb::{Database, FaceInfo, ID, Style, Weight};
use sandtable_scene::render::typeface::{FontFile, borrow_fonts_from};
use skrifa::{FontRef, MetadataProvider};
use std::sync::{LazyLock, Mutex, PoisonError};

/// Lets every drawing use them. No font is looked at until a letter is missed.
pub fn use_system_fonts() {
    borrow_fonts_from(font_with);
}

struct Library {
    database: Database,
    /// The plainest first, and otherwise by name, so that the choice is always the same.
    faces: Vec<ID>,
    lent: Vec<FontFile>,
}

impl Library {
    fn open() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut faces: Vec<&FaceInfo> = database.faces().collect();
        faces.sort_by_key(|face| {
            let boldness = face.weight.0.abs_diff(Weight::NORMAL.0);
            (
                face.style != Style::Normal,
                boldness,
                face.monospaced,
                &face.post_script_name,
            )
        });
        let faces = faces.into_iter().map(|face| face.id).collect();
        Self {
            database,
            faces,
            lent: Vec::new(),
        }
    }
}

fn font_with(letter: char) -> Option<FontFile> {
    static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(|| Library::open().into());
    let mut library = LIBRARY.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(lent) = library
        .lent
        .iter()
        .find(|it| draws(it.bytes, it.index, letter))
    {
        return Some(*lent);
    }
    let take = |bytes: &[u8], index| {
        if !draws(bytes, index, letter) {
            return None;
        }
        let bytes = bytes.to_vec().leak();
        Some(FontFile { bytes, index })
    };
    let mut faces = library.faces.iter();
    let found = faces.find_map(|&id| library.database.with_face_data(id, take)?)?;
    library.lent.push(found);
    Some(found)
}

/// Whether a font has an outline for a letter. One of bitmaps, as for emoji, has none.
fn draws(bytes: &[u8], index: u32, letter: char) -> bool {
    let Ok(font) = FontRef::from_index(bytes, index) else {
        return false;
    };
    let glyph = font.charmap().map(letter);
    glyph.is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
}
