//! A piece's traits, as the `mySetType` and `mySetState` of VASSAL's classes read them.

use super::xml::as_plain_text;

/// The key that a window gives each piece that has been moved in it or into it.
pub const AFTER_MOVE: &str = "after-move";

/// Java's code for a letter with Ctrl held, as VASSAL writes it.
pub fn control(letter: char) -> String {
    format!("{},130", u32::from(letter))
}

/// A key that only a menu gives.
pub fn named_key(name: &str) -> String {
    format!("57358,0,{name}")
}

/// As VASSAL's `SequenceEncoder` joins.
pub fn joined(items: &[impl AsRef<str>], delimiter: char) -> String {
    let escaped = |item: &str| {
        let is_quoted = item.starts_with('\\') || (item.starts_with('\'') && item.ends_with('\''));
        let item = item.replace(delimiter, &format!("\\{delimiter}"));
        if is_quoted { format!("'{item}'") } else { item }
    };
    Vec::from_iter(items.iter().map(|item| escaped(item.as_ref()))).join(&delimiter.to_string())
}

/// A designer's words. A backslash at the end of an item would swallow the delimiter after it.
pub fn safe(name: &str) -> String {
    as_plain_text(name) + if name.ends_with('\\') { " " } else { "" }
}

/// A piece, built from the inside out. Each trait wraps those before it.
pub struct Traits {
    kind: String,
    state: String,
}

impl Traits {
    /// `BasicPiece`.
    pub fn new(picture: &str, name: &str, number: u32) -> Self {
        Self {
            kind: joined(&["piece", "", "", picture, &safe(name)], ';'),
            state: format!("null;0;0;{number};0"),
        }
    }

    fn wrap(&mut self, fields: &[&str], state: &str) {
        self.kind = joined(&[&joined(fields, ';'), &self.kind], '\t');
        self.state = joined(&[state, &self.state], '\t');
    }

    /// `Embellishment`: faces that Ctrl+F goes through, each with words that are added to the name.
    pub fn faces(&mut self, pictures: &[String], words: &[String], shown: usize) {
        let names = Vec::from_iter(words.iter().map(|words| suffix(words)));
        let layer = Layer {
            name: "Step",
            pictures: &joined(pictures, ','),
            names: &joined(&names, ','),
            next: Command {
                menu_line: "Flip",
                key: &control('F'),
            },
            ..Layer::default()
        };
        let fields = layer.fields();
        self.wrap(&fields, &shown.clamp(1, pictures.len()).to_string());
    }

    /// `Embellishment`: a small marker on the counter's edge, which a line of its menu puts on or takes off.
    pub fn badge(&mut self, key: &str, name: &str, picture: &str, offset: (i32, i32), is_on: bool) {
        let command = safe(name);
        let layer = Layer {
            name: &command,
            pictures: picture,
            names: &joined(&[suffix(name)], ','),
            offset: [&offset.0.to_string(), &offset.1.to_string()],
            scale: "0.6",
            toggle: Command {
                menu_line: &command,
                key,
            },
            next: Command::default(),
        };
        let fields = layer.fields();
        self.wrap(&fields, if is_on { "1" } else { "-1" });
    }

    /// `Obscurable`: only its side may mask it, and then sees through the mask.
    pub fn mask(&mut self, side: &str, picture: &str, name: &str, is_on: bool) {
        let side = safe(side);
        let access = format!("sides:{}", joined(&[&side], ':'));
        let fields = [
            "obs",
            &control('H'),
            picture,
            "Hide or reveal",
            "I",
            &safe(name),
            &access,
        ];
        self.wrap(
            &fields,
            &joined(&[if is_on { &side } else { "null" }, ""], ';'),
        );
    }

    /// `MovementMarkable` and `Footprint`. The map's button clears both.
    pub fn movement(&mut self, half_side: i32) {
        let x = half_side.to_string();
        let y = (-half_side).to_string();
        let moved = [
            "markmoved",
            "moved.gif",
            &x,
            &y,
            "Mark moved",
            &control('M'),
            "",
            "true",
            "",
            "",
            "",
            "",
        ];
        self.wrap(&moved, "false");
        let clear = named_key("clear-trail");
        let trail = [
            "footprint",
            &control('T'),
            "Movement trail",
            "true",
            "true",
            "6",
            "255,255,255",
            "60,50,40",
            "100",
            "50",
            "20",
            "30",
            "2.0",
            "",
            "",
            &clear,
        ];
        self.wrap(&trail, "true;;0;true");
        // `TriggerAction`: the trail of an arrival would begin at its pixel in the other window.
        let after_move = joined(&[named_key(AFTER_MOVE)], ',');
        let then = joined(&[&clear], ',');
        self.wrap(
            &[
                "macro",
                "",
                "",
                "",
                "{OldMap!=CurrentMap}",
                &after_move,
                &then,
            ],
            "",
        );
    }

    /// `SendToLocation`, with its way back.
    pub fn losses(&mut self, map: &str, zone: &str) {
        let fields = [
            "sendto",
            "Send to eliminated",
            &control('E'),
            map,
            "",
            "0",
            "0",
            "Return",
            &control('R'),
            "0",
            "0",
            "0",
            "0",
            "",
            "Z",
            zone,
        ];
        self.wrap(&fields, ";;");
        self.report(
            &[control('E')],
            "$oldPieceName$ is eliminated in $oldLocation$",
        );
        self.report(&[control('R')], "$newPieceName$ returns to $location$");
    }

    /// `Delete`.
    pub fn deletion(&mut self) {
        self.wrap(&["delete", "Delete", &control('D'), ""], "");
        self.report(
            &[control('D')],
            "$oldPieceName$ is taken from $oldLocation$",
        );
    }

    /// `Marker`: a property that the inventory sorts by.
    pub fn property(&mut self, name: &str, value: &str) {
        self.wrap(&["mark", name], &joined(&[safe(value)], ','));
    }

    /// `ReportState`: a line in the log when one of some keys has changed what the piece is called.
    pub fn report_changes(&mut self, keys: &[String]) {
        if !keys.is_empty() {
            self.report(keys, "$oldPieceName$ in $location$ is now $newPieceName$");
        }
    }

    fn report(&mut self, keys: &[String], format: &str) {
        self.wrap(&["report", &joined(keys, ','), format, "", ""], "-1");
    }

    /// As a `PieceSlot` holds it.
    pub fn definition(&self) -> String {
        joined(&["+", "null", &self.kind, &self.state], '/')
    }
}

fn suffix(words: &str) -> String {
    match words {
        "" => String::new(),
        words => format!("+ ({})", safe(words)),
    }
}

#[derive(Clone, Copy, Default)]
struct Command<'a> {
    menu_line: &'a str,
    key: &'a str,
}

/// What an `Embellishment` shows, and the commands that change it.
struct Layer<'a> {
    name: &'a str,
    pictures: &'a str,
    names: &'a str,
    offset: [&'a str; 2],
    scale: &'a str,
    /// Puts it on or takes it off. Without one, it is always on.
    toggle: Command<'a>,
    /// Shows its next picture.
    next: Command<'a>,
}

impl Default for Layer<'_> {
    fn default() -> Self {
        Self {
            name: "",
            pictures: "",
            names: "",
            offset: ["0", "0"],
            scale: "1.0",
            toggle: Command::default(),
            next: Command::default(),
        }
    }
}

impl<'a> Layer<'a> {
    fn fields(&self) -> Vec<&'a str> {
        let Self { toggle, next, .. } = *self;
        let is_always_on = if toggle.menu_line.is_empty() {
            "true"
        } else {
            "false"
        };
        let commands = [
            toggle.menu_line,
            "128",
            "",
            next.menu_line,
            "128",
            "",
            "",
            "128",
            "",
            "",
            "",
            "1",
        ];
        let looks = [
            "false",
            self.offset[0],
            self.offset[1],
            self.pictures,
            self.names,
            "true",
            self.name,
        ];
        let keys = [
            "",
            "",
            "false",
            "",
            "1",
            "1",
            is_always_on,
            toggle.key,
            next.key,
            "",
            "",
        ];
        [
            &["emb2"][..],
            &commands,
            &looks,
            &keys,
            &[self.scale, "", "true"],
        ]
        .concat()
    }
}
