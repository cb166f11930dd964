//! The designer's dealings with playtesters: the pack that goes out, and the reports that come in.

mod entry_form;
mod pack;
mod replay;
mod taking_in;

pub use taking_in::{AddReports, is_report_or_record};
