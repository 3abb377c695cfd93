//! Tells the crate whether it is being optimised.
//!
//! The search forces its steps inline. Without optimisation each would keep stack slots of its own
//! in the recursive function, and a deep search would overflow the stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
