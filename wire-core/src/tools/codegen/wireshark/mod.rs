//! A Wireshark dissector: the schema as a Lua table, and a fixed interpreter for it.

mod code_pages;
mod fields;
mod lua;
mod routes;
mod table;

use super::Job;
use super::output::support_text;
use crate::tools::schema::Problem;

/// Each may use the ones before it, by their names. The last registers the protocol.
const INTERPRETER: &[(&str, &str)] = support_files!("interpreter/", ".lua":
    integers expressions text cursor values reader probe search reassembly framing stream view tcp udp dissector
);

/// The words of Wireshark's filters. A protocol with such a name stops the program.
const FILTER_WORDS: &str = "all all_eq all_ne and any any_eq any_ne bitand bitwise_and contains eq \
    false ge gt in inf le lt matches nan ne not or true xor";

pub(super) fn generate(Job { schema, generator, output, problems }: Job<'_>) {
    let name = &generator.name;
    if !name.is_ascii() || name.len() < 2 || name.starts_with('_') {
        problems.push(Problem::new(format!(
            "Wireshark cannot have a protocol named `{name}`: choose a `--name` of two or more ASCII characters that starts with a letter"
        )));
    }
    if routes::choices(schema).is_empty() {
        problems.push(Problem::new(
            "the schema has no messages, so Wireshark would have nothing to show",
        ));
    }
    let filter = name.to_ascii_lowercase();
    if FILTER_WORDS.split(' ').any(|word| word == filter) {
        problems.push(Problem::new(format!(
            "Wireshark cannot have a protocol named `{name}`, which is a word of its filters: choose another `--name`"
        )));
    }
    if routes::all_sent(schema).any(|types| types.len() > 1) {
        output.warnings.push(Problem::new(format!(
            "the schema has several sets of messages for one direction: say who sends each with `sent_by`, or choose in Wireshark with the preferences `{filter}.to_server` and `{filter}.from_server`"
        )));
    }
    let mut text = table::of(schema, name, &filter);
    for (part, source) in INTERPRETER {
        text += &format!("\nlocal {part} = (function()\n{}end)()\n", support_text(source));
    }
    output.add(&[name], &text);
}
