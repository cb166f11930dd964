pub mod cli;
mod words;
mod state {
    pub struct Project;
    impl Project {
        pub fn open(_: &std::path::Path) -> Result<Self, sandtable_engine::ReadError> {
            Ok(Self)
        }
    }
}
mod app {
    pub fn launch(_: Option<crate::state::Project>) -> Result<(), String> {
        Err("none".into())
    }
}
