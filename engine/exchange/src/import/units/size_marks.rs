//! A unit's size as counters and orders of battle write it.

/// Each size's word in the file, its mark, and how it is shortened.
const SIZES: [(&str, &str, &[&str]); 11] = [
    ("none", "", &[]),
    ("squad", "•", &["sqd"]),
    ("section", "••", &["sec", "sect"]),
    ("platoon", "•••", &["pl", "plt", "pltn"]),
    ("company", "i", &["co", "coy", "battery", "bty"]),
    ("battalion", "ii", &["bn", "btn", "btl"]),
    ("regiment", "iii", &["reg", "regt", "rgt"]),
    ("brigade", "x", &["bde", "brig"]),
    ("division", "xx", &["div"]),
    ("corps", "xxx", &[]),
    ("army", "xxxx", &[]),
];

/// The file's word for the size in a cell, such as `division` for XX or Div.
pub(super) fn size_in(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    let mark: String = text.chars().map(stroke).collect();
    let word = text.trim_end_matches('.');
    let found = SIZES.iter().find(|&&(name, its_mark, short)| {
        name == word || its_mark == mark || short.contains(&word)
    });
    found.map(|&(name, ..)| name)
}

/// The dot, bar or cross that a sign is typed for.
fn stroke(sign: char) -> &'static str {
    match sign {
        ' ' => "",
        '•' | '●' | '·' | '∙' | '○' | '°' | '.' | '*' | 'o' => "•",
        '…' => "•••",
        'i' | 'l' | '|' | 'ⅰ' => "i",
        'ⅱ' => "ii",
        'ⅲ' => "iii",
        'x' | '×' | '✕' | 'ⅹ' => "x",
        _ => "?",
    }
}
