//! The pages' types are generated from Rust, and committed so that checking them needs only Node.

use std::fs;
use std::path::Path;

use engine::{Action, Choice, Overview, Problem};
use ts_rs::{Config, TS, TypeVisitor};

/// Every declaration that some types need, sorted by name.
#[derive(Default)]
struct Declarations(std::collections::BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new();
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            self.0.insert(T::ident(&config), format!("export {}\n", T::decl(&config)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_committed_types_match_the_rust_ones() {
    let mut declarations = Declarations::default();
    declarations.visit::<Action>();
    declarations.visit::<Choice>();
    declarations.visit::<Overview>();
    declarations.visit::<Problem>();
    declarations.visit::<settings::Reliability>();
    declarations.visit::<settings::History>();
    declarations.visit::<engine::Strip>();
    declarations.visit::<engine::Lifetime>();
    declarations.visit::<clip::Format>();
    declarations.visit::<scenes::Shape>();
    declarations.visit::<paint::Report>();
    let header = "// Generated from Rust by a test, which fails when this is stale.\n".to_owned();
    let fresh =
        [header].into_iter().chain(declarations.0.into_values()).collect::<Vec<_>>().join("\n");

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ui/types/generated.d.ts");
    if fs::read_to_string(&path).ok().as_ref() != Some(&fresh) {
        fs::write(&path, fresh).unwrap();
        panic!("ui/types/generated.d.ts was out of date. It has been rewritten: commit it.");
    }
}
