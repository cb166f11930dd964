//! Orders that bring units on and move them (parts M and T).

mod arrivals;
mod command_points;
mod hiding;
mod moves;
mod pools;
mod revealing;
mod route;
mod track;

pub(super) use command_points::Payment;
pub(super) use hiding::Hiding;
pub(super) use route::Route;
