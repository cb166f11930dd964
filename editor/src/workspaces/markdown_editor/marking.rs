//! What the toolbar does to a text. Places in it are bytes, at the edges of letters.

use sandtable_format::pattern;
use std::ops::Range;

/// A text, with the part of it that is selected.
pub struct Marked {
    pub text: String,
    pub selection: Range<usize>,
}

/// What a mark at the start of a line makes of it.
#[derive(Clone, Copy, PartialEq)]
pub enum LineMark {
    Bullet,
    Number,
    Note,
}

impl Marked {
    /// The selection is in characters. With none, the cursor is at the end.
    pub fn new(text: &str, characters: Option<Range<usize>>) -> Self {
        let byte = |index: usize| {
            text.char_indices()
                .nth(index)
                .map_or(text.len(), |(at, _)| at)
        };
        let characters = characters.unwrap_or(usize::MAX..usize::MAX);
        Self {
            text: text.into(),
            selection: byte(characters.start)..byte(characters.end),
        }
    }

    /// The selection in characters, as a text box counts it.
    pub fn selected_characters(&self) -> Range<usize> {
        let before = |at: usize| self.text[..at].chars().count();
        before(self.selection.start)..before(self.selection.end)
    }

    /// Puts words in place of a part, and leaves the cursor after them.
    fn replace(&mut self, part: Range<usize>, words: &str) {
        let end = part.start + words.len();
        self.text.replace_range(part, words);
        self.selection = end..end;
    }

    /// Puts marks round the selection or the word at the cursor, or takes them away if they are there.
    pub fn emphasise(&mut self, marks: &str, sample: &str) {
        let mut part = self.selected_words();
        if part.is_empty() {
            self.insert(sample);
            part = self.selection.end - sample.len()..self.selection.end;
        }
        let stars = self.stars_around(&part);
        let width = marks.len();
        if stars == width || stars == 3 {
            self.text.replace_range(part.end..part.end + width, "");
            self.text.replace_range(part.start - width..part.start, "");
            self.selection = part.start - width..part.end - width;
            return;
        }
        // Emphasis cannot reach from one paragraph or item into the next.
        let mark =
            |line: &str| match pattern!(r"^(\s*(?:[->] |\d+\. )*)(\S.*?)(\s*)$").captures(line) {
                Some(found) => format!("{}{marks}{}{marks}{}", &found[1], &found[2], &found[3]),
                None => line.to_owned(),
            };
        let marked = Vec::from_iter(self.text[part.clone()].split('\n').map(mark)).join("\n");
        self.replace(part.clone(), &marked);
        if marked.starts_with(marks) {
            self.selection = part.start + width..self.selection.end - width;
        }
    }

    /// How many stars there are on both sides of a part: 1 for italic, 2 for bold, 3 for both.
    fn stars_around(&self, part: &Range<usize>) -> usize {
        let before = self.text[..part.start].chars().rev();
        let after = self.text[part.end..].chars();
        let pairs = before.zip(after);
        pairs.take_while(|&pair| pair == ('*', '*')).count()
    }

    /// The selection without the spaces and marks at its ends, or else the word that the cursor is in.
    fn selected_words(&self) -> Range<usize> {
        let Range { start, end } = self.selection;
        if start < end {
            let is_edge = |letter: char| letter.is_whitespace() || letter == '*';
            let rest = self.text[start..end].trim_start_matches(is_edge);
            let first = end - rest.len();
            return first..first + rest.trim_end_matches(is_edge).len();
        }
        let before = self.text[..start].trim_end_matches(char::is_alphanumeric);
        let after = self.text[end..].trim_start_matches(char::is_alphanumeric);
        before.len()..self.text.len() - after.len()
    }

    /// The whole lines that the selection touches.
    fn selected_lines(&self) -> Range<usize> {
        let Range { start, end } = self.selection;
        let end = start + self.text[start..end].trim_end_matches('\n').len();
        let first = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.text[end..].find('\n');
        first..line_end.map_or(self.text.len(), |at| end + at)
    }

    /// Makes the selected lines a list or a note, or plain again if they are one.
    pub fn mark_lines(&mut self, mark: LineMark, sample: &str) {
        let part = self.selected_lines();
        let own = match mark {
            LineMark::Bullet => pattern!(r"^[-*+] "),
            LineMark::Number => pattern!(r"^\d+[.)] "),
            LineMark::Note => pattern!(r"^> ?"),
        };
        let selected = &self.text[part.clone()];
        let is_blank = selected.trim().is_empty();
        let text = if is_blank { sample } else { selected };
        let lines: Vec<_> = text.lines().collect();
        if lines.iter().all(|line| own.is_match(line)) {
            let plain = Vec::from_iter(lines.iter().map(|line| own.replace(line, ""))).join("\n");
            return self.replace(part, &plain);
        }
        let mut marked = Vec::new();
        for line in lines {
            let bare = pattern!(r"^([-*+]|\d+[.)]) ").replace(line, "");
            match mark {
                LineMark::Note => marked.push(format!("> {line}")),
                _ if line.trim().is_empty() => {}
                LineMark::Bullet => marked.push(format!("- {bare}")),
                LineMark::Number => marked.push(format!("{}. {bare}", marked.len() + 1)),
            }
        }
        self.set_apart(part, &marked.join("\n"));
        if is_blank {
            self.selection.start -= sample.len();
        }
    }

    /// Puts words at the cursor, with a space where they would run into others.
    pub fn insert(&mut self, words: &str) {
        let before = &self.text[..self.selection.start];
        let needs_space =
            before.ends_with(|last: char| !last.is_whitespace() && !"([“*".contains(last));
        let space = if needs_space { " " } else { "" };
        self.replace(self.selection.clone(), &format!("{space}{words}"));
    }

    /// Adds a paragraph of its own after the one that the cursor is in.
    pub fn insert_block(&mut self, block: &str) {
        let cursor = self.selected_lines();
        let end = match self.text[cursor.end..].find("\n\n") {
            _ if cursor.is_empty() => cursor.end,
            Some(length) => cursor.end + length,
            None => self.text.len(),
        };
        self.set_apart(end..end, block);
    }

    /// Puts a block in place of a part, with a blank line on either side of it.
    pub fn set_apart(&mut self, part: Range<usize>, block: &str) {
        let before = self.text[..part.start].trim_end().to_owned();
        let after = self.text[part.end..].trim_start_matches('\n').to_owned();
        let gap = |beside: &str| if beside.is_empty() { "" } else { "\n\n" };
        self.text = format!("{before}{}{block}", gap(&before));
        self.selection = self.text.len()..self.text.len();
        self.text += &format!("{}{after}", gap(&after));
    }

    /// The lines of the table that the cursor is in.
    pub fn table_at_cursor(&self) -> Option<Range<usize>> {
        let mut tables = pattern!(r"(?m)^\|.*(\n\|.*)+")
            .find_iter(&self.text)
            .map(|found| found.range());
        tables.find(|table| (table.start..=table.end).contains(&self.selection.start))
    }
}
