//! A game's pictures: taking them in, saving them beside it, and what is never read or replaced.

use image::{Rgb, RgbImage};
use sandtable_exchange::pictures::{Album, PictureError};
use sandtable_format::document::Value;
use sandtable_format::model::PicturePath;
use std::path::{Path, PathBuf};

fn picture(folder: &Path, name: &str, red: u8) -> PathBuf {
    let file = folder.join(name);
    RgbImage::from_pixel(6, 4, Rgb([red, 0, 0]))
        .save(&file)
        .unwrap();
    file
}

fn naming(picture: &PicturePath) -> Value {
    Value::list([Value::from(picture)])
}

#[test]
fn a_picture_goes_along_from_an_unsaved_game_to_every_folder_that_it_is_saved_in() {
    let [source, first, second] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let mut album = Album::default();
    let path = album
        .adopt(&picture(source.path(), "Carte d'état 1.PNG", 200))
        .unwrap();
    drop(source);
    for folder in [&first, &second] {
        let game = folder.path().join("game.toml");
        album.save_beside(&game, &naming(&path)).unwrap();
        album = Album::of(&game);
        assert_eq!(
            album.decode(&path).unwrap().get_pixel(0, 0).0,
            [200, 0, 0, 255]
        );
        assert_eq!(
            album.adopt(&folder.path().join(path.as_str())).unwrap(),
            path
        );
    }
}

#[test]
fn two_pictures_of_one_name_are_both_kept_and_no_file_is_replaced() {
    let [a, b, home] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let mut album = Album::of(&home.path().join("game.toml"));
    let paths = [(&a, 1), (&b, 2)].map(|(folder, red)| {
        album
            .adopt(&picture(folder.path(), "map.png", red))
            .unwrap()
    });
    assert_eq!(
        paths.map(|path| album.decode(&path).unwrap().get_pixel(0, 0)[0]),
        [1, 2]
    );

    let own = album.adopt(&picture(home.path(), "map.png", 3)).unwrap();
    let error = album
        .save_beside(&a.path().join("game.toml"), &naming(&own))
        .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("map.png cannot be written: another file"),
        "{error}"
    );
    assert_eq!(
        image::open(a.path().join("map.png"))
            .unwrap()
            .to_rgb8()
            .get_pixel(0, 0)[0],
        1
    );
}

#[test]
fn nothing_outside_the_folder_is_read() {
    for text in [
        "../a.png",
        "/a.png",
        "b/../../a.png",
        "C:/a.png",
        "..\\a.png",
        "a.txt",
        "",
    ] {
        assert!(text.parse::<PicturePath>().is_err(), "{text}");
    }
    #[cfg(unix)]
    {
        let [outside, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(
            picture(outside.path(), "a.png", 1),
            home.path().join("a.png"),
        )
        .unwrap();
        let read = Album::of(&home.path().join("game.toml")).decode(&"a.png".parse().unwrap());
        assert!(matches!(read, Err(PictureError::Outside)));
    }
}

#[test]
fn what_is_no_usable_picture_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |file: &Path| Album::default().adopt(file).unwrap_err().to_string();
    assert_eq!(refusal(&folder.path().join("none.png")), "is not there");
    assert_eq!(refusal(folder.path()), "is not a PNG, JPEG or SVG picture");
    let file = picture(folder.path(), "a.jpg", 1);
    let mut bytes = std::fs::read(&file).unwrap();
    let frame = bytes
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    bytes[frame + 5..frame + 9]
        .copy_from_slice(&[10_000_u16.to_be_bytes(), 10_001_u16.to_be_bytes()].concat());
    std::fs::write(&file, bytes).unwrap();
    assert_eq!(
        refusal(&file),
        "has 10001 × 10000 pixels, and a picture may have 100 megapixels"
    );
    std::fs::write(&file, "words").unwrap();
    assert_eq!(refusal(&file), "is not a PNG, JPEG or SVG picture");
}
