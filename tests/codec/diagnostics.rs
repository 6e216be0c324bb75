//! Each mistake in `tests/ui/` gives the compile error beside it.

#[test]
fn mistakes_are_compile_errors() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[rustversion::attr(not(stable(1.95)), ignore = "needs Rust 1.95, whose wording the files hold")]
#[test]
fn mistakes_that_the_compiler_finds() {
    trybuild::TestCases::new().compile_fail("tests/ui/worded_by_rustc/*.rs");
}
