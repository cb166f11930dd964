//! Verbs that agree with the names that a designer has given: “Guards attack”, “1st Foot attacks”.

/// Words that end in s and are singular all the same, or that have none and are plural.
const SINGULAR_ENDINGS: [&str; 7] = ["ss", "us", "is", "os", "as", "'s", "corps"];
const PLURAL_ENDINGS: [&str; 1] = ["men"];
/// Words that may follow “and” or “so it” in a sentence, end in s, and are no verbs.
const NO_VERBS: [&str; 6] = ["its", "his", "this", "as", "always", "units"];

/// Whether a name is plural, as far as its English spelling tells. A number or a numeral after it
/// does not count, nor what follows “of”.
pub fn is_plural(name: &str) -> bool {
    let head = name.split(" of ").next().unwrap_or(name);
    if head.contains(" and ") {
        return true;
    }
    let is_numeral = |word: &&str| {
        word.chars()
            .all(|it| it.is_ascii_digit() || "IVX./()".contains(it))
    };
    let Some(noun) = head.split_whitespace().rfind(|word| !is_numeral(word)) else {
        return false;
    };
    let noun = noun.to_lowercase();
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    noun.len() > 3
        && (ends_in(&PLURAL_ENDINGS) || (noun.ends_with('s') && !ends_in(&SINGULAR_ENDINGS)))
}

/// The plural of a verb in the third person, if it is one.
fn plural_of_verb(verb: &str) -> Option<String> {
    let plural = match verb {
        "is" => "are",
        "has" => "have",
        "was" => "were",
        "does" => "do",
        "goes" => "go",
        _ if NO_VERBS.contains(&verb) || !verb.chars().all(|it| it.is_ascii_lowercase()) => {
            return None;
        }
        _ if let Some(stem) = verb.strip_suffix("ies").filter(|stem| stem.len() > 1) => {
            return Some(format!("{stem}y"));
        }
        _ if ["sses", "ches", "shes"].iter().any(|it| verb.ends_with(it)) => {
            verb.strip_suffix("es")?
        }
        _ => verb.strip_suffix('s').filter(|stem| !stem.ends_with('s'))?,
    };
    Some(plural.into())
}

/// What is said of one, put in the plural: its first verb, those joined to it by “and” or “but”, and
/// “it” and “its”. Only its first clause is changed, up to a colon or a full stop.
pub fn in_the_plural(predicate: &str) -> String {
    let end = predicate
        .find([':', '.', ';', '“'])
        .unwrap_or(predicate.len());
    let (clause, rest) = predicate.split_at(end);
    let mut words = Vec::new();
    let mut may_be_verb = true;
    let mut previous = "";
    for word in clause.split(' ') {
        let bare = word.trim_end_matches(',');
        let is_subject = bare == "it" && matches!(previous, "so" | "where" | "which");
        let changed = match bare {
            "its" => Some("their".into()),
            "itself" => Some("themselves".into()),
            "it" if is_subject => Some("they".into()),
            _ if may_be_verb => plural_of_verb(bare),
            _ => None,
        };
        words.push(changed.map_or(word.to_owned(), |new: String| new + &word[bare.len()..]));
        may_be_verb = is_subject || matches!(bare, "and" | "but");
        previous = bare;
    }
    words.join(" ") + rest
}

/// A name with what is said of it, which is given in the singular.
pub fn agreeing(name: &str, predicate: &str) -> String {
    if is_plural(name) {
        format!("{name} {}", in_the_plural(predicate))
    } else {
        format!("{name} {predicate}")
    }
}

/// A text in lower case with all its verbs and pronouns plural, so that two can be compared whatever
/// the number of the names in them.
pub fn without_number(text: &str) -> String {
    let mut words = Vec::new();
    for word in text.to_lowercase().split([' ', ',', '.', ':']) {
        words.push(match word {
            "" => continue,
            "it" => "they".into(),
            "themselves" => word.into(),
            _ => in_the_plural(word),
        });
    }
    words.join(" ")
}
