//! Reading and writing files, so that none is ever left half written.

use regex::Regex;
use sandtable_format::file::{MAX_FILE_BYTES, ReadError, Source, file_too_large};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::LazyLock;

/// The game in a file of its own. [`crate::pack::StoredGame`] reads a pack too.
pub fn read_game(file: &Path) -> Result<Source, ReadError> {
    if crate::pack::is_pack(file) {
        let cause = "a pack cannot be changed; give the game that it was made from";
        return Err(io::Error::other(cause).into());
    }
    Source::parse(&read_file(file)?)
}

/// A file that is no larger than a game may be.
pub fn read_bytes(file: &Path) -> Result<Vec<u8>, ReadError> {
    read_within_limit(File::open(file)?)
}

fn read_within_limit(reader: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge(file_too_large()));
    }
    Ok(bytes)
}

/// The text in a file.
pub fn read_file(file: &Path) -> Result<String, ReadError> {
    read_text(File::open(file)?)
}

/// Reads UTF-8 text, and no more of it than a game file may hold.
pub fn read_text(reader: impl Read) -> Result<String, ReadError> {
    String::from_utf8(read_within_limit(reader)?).map_err(|error| {
        let sound = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        ReadError::syntax(
            &sound,
            sound.len(),
            "this is not UTF-8 text; save the file as UTF-8",
        )
    })
}

/// Replaces a file wholly or not at all. A symbolic link is followed, not replaced.
/// A file that the designer names goes through [`super::Guard`] instead.
pub fn write_atomically(file: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    // The system would replace a read-only file, since that takes only permission to write in its folder.
    if file
        .metadata()
        .is_ok_and(|about| about.permissions().readonly())
    {
        return Err(io::Error::other("the file is marked as read-only"));
    }
    remove_leftovers(file);
    let mut output =
        atomic_write_file::AtomicWriteFile::open(file.canonicalize().as_deref().unwrap_or(file))?;
    // The lock tells other programs that this is no leftover. A disk without locks is written all the same.
    _ = output.as_file().try_lock();
    output.write_all(contents.as_ref())?;
    output.commit()
}

/// Removes the temporary files that killed saves of a file have left beside it.
pub fn remove_leftovers(file: &Path) {
    let file = file
        .canonicalize()
        .or_else(|_| std::path::absolute(file))
        .unwrap_or(file.into());
    let Some(folder) = file.parent() else {
        return;
    };
    let Some(name) = file.file_name() else {
        return;
    };
    let start = format!(".{}.", name.to_string_lossy());
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_temporary = entry
            .file_name()
            .to_string_lossy()
            .strip_prefix(&start)
            .is_some_and(is_random_ending);
        if is_temporary
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && is_unlocked(&entry.path())
        {
            _ = std::fs::remove_file(entry.path());
        }
    }
}

/// `atomic_write_file` ends a name with six random letters and digits. An ending that a person might have
/// chosen, such as “backup”, “Old001” or “250615”, is left alone.
fn is_random_ending(ending: &str) -> bool {
    static CHOSEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^[0-9]*([A-Z]?[a-z]*|[A-Z]*)[0-9]*$").expect("the pattern is built in")
    });
    ending.len() == 6
        && ending.bytes().all(|sign| sign.is_ascii_alphanumeric())
        && !CHOSEN.is_match(ending)
}

fn is_unlocked(file: &Path) -> bool {
    File::open(file).is_ok_and(|file| file.try_lock_shared().is_ok())
}

/// Whether both exist, and are one file under any links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    identity(a).is_ok_and(|a| identity(b).is_ok_and(|b| a == b))
}

#[cfg(unix)]
fn identity(file: &Path) -> io::Result<impl PartialEq + use<>> {
    use std::os::unix::fs::MetadataExt;
    file.metadata().map(|about| (about.dev(), about.ino()))
}

#[cfg(not(unix))]
fn identity(file: &Path) -> io::Result<std::path::PathBuf> {
    file.canonicalize()
}
