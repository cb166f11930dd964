//! Reading and writing files, so that none is ever left half written.

use super::limits::{MAX_FILE_BYTES, file_too_large};
use super::{ReadError, line_and_column};
use std::io::{self, Read, Write};
use std::path::Path;

pub fn read_file(file: &Path) -> Result<String, ReadError> {
    read_text(std::fs::File::open(file)?)
}

/// Reads UTF-8 text, and no more of it than a game file may hold.
pub fn read_text(reader: impl Read) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge(file_too_large()));
    }
    String::from_utf8(bytes).map_err(|error| {
        let sound = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        let (line, column) = line_and_column(&sound, sound.len());
        ReadError::Syntax { line, column, message: "this is not UTF-8 text; save the file as UTF-8".into() }
    })
}

/// Replaces a file wholly or not at all. A symbolic link is followed, not replaced.
pub fn write_atomically(file: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    // Replacing a file needs leave only of its folder.
    if file.metadata().is_ok_and(|about| about.permissions().readonly()) {
        return Err(io::Error::other("the file is marked as read-only"));
    }
    let mut output = atomic_write_file::AtomicWriteFile::open(file.canonicalize().as_deref().unwrap_or(file))?;
    output.write_all(contents.as_ref())?;
    output.commit()
}

/// Writes what has been made of a game to any file but that game's own.
pub fn write_export(game: Option<&Path>, file: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    if game.is_some_and(|game| is_same_file(game, file)) {
        return Err(io::Error::other("that is the game's own file"));
    }
    write_atomically(file, contents)
}

/// Whether both exist, and are one file under any links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
