//! The JSON import, and every tool on what it accepts.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if file.starts_with(b"{") {
        wire_fuzz::import::check(file);
    }
});
