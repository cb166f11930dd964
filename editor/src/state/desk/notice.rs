//! What the status bar says has just happened.

/// A line for the status bar. It stays until the next click or command.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Notice {
    /// A notice in the usual ink.
    pub fn done(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_problem: false,
        }
    }

    /// A notice in the ink of errors.
    pub fn problem(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_problem: true,
        }
    }
}
