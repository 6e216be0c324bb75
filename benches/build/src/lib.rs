//! The source code of a large protocol, made from a seed.

use fastrand::Rng;
use std::fmt::Write;

/// The size and the seed of the protocol that the benchmarks use.
pub const MESSAGES: usize = 150;
pub const SEED: u64 = 1;

const NUMBERS: [&str; 8] = ["u8", "u16", "i32", "i32", "u32", "i64", "u64", "f32"];
const SMALL_ENUMS: usize = 10;

/// The name of each record or message, with the types of its fields.
pub struct Protocol {
    pub records: Vec<(String, Vec<String>)>,
    pub messages: Vec<(String, Vec<String>)>,
}

impl Protocol {
    /// One record for every three messages.
    pub fn new(messages: usize, seed: u64) -> Self {
        let (rng, records) = (&mut Rng::with_seed(seed), messages / 3);
        Self {
            records: (0..records).map(|at| (format!("Record{at}"), fields(rng, at))).collect(),
            messages: (0..messages).map(|at| (format!("M{at}"), fields(rng, records))).collect(),
        }
    }

    /// The types, of which `Message` is the enum of all messages. Each has the `derives`, and that
    /// enum also has `attribute`.
    pub fn types(&self, derives: &str, attribute: &str) -> String {
        let members = |fields: &[String], visibility: &str| -> String {
            let member = |(at, ty): (usize, &String)| format!("{visibility}f{at}: {ty}, ");
            fields.iter().enumerate().map(member).collect()
        };
        let (mut code, derive) = (String::new(), format!("#[derive({derives})]"));
        for at in 0..SMALL_ENUMS {
            let variants = ["A", "B", "C", "D", "E", "F"][..2 + at % 5].join(", ");
            writeln!(code, "{derive} pub enum Kind{at} {{ {variants} }}").unwrap();
        }
        for (name, fields) in &self.records {
            writeln!(code, "{derive} pub struct {name} {{ {}}}", members(fields, "pub ")).unwrap();
        }
        writeln!(code, "{derive} {attribute} pub enum Message {{").unwrap();
        for (name, fields) in &self.messages {
            writeln!(code, "    {name} {{ {}}},", members(fields, "")).unwrap();
        }
        code + "}\n"
    }

    /// The impls of the caller's trait `Sample`, and `fn message(index, rng)`.
    pub fn samples(&self) -> String {
        let value = |name: &str, fields: &[String]| {
            let members = (0..fields.len()).map(|at| format!("f{at}: Sample::new(rng), "));
            format!("{name} {{ {}}}", members.collect::<String>())
        };
        let implement = |name: &str, body: &str| {
            format!("impl Sample for {name} {{ fn new(rng: &mut Rng) -> Self {{ {body} }} }}\n")
        };
        let mut code = String::new();
        for at in 0..SMALL_ENUMS {
            code += &implement(&format!("Kind{at}"), "if rng.bool() { Self::A } else { Self::B }");
        }
        for (name, fields) in &self.records {
            code += &implement(name, &value("Self", fields));
        }
        code += "fn message(index: usize, rng: &mut Rng) -> Message { match index {\n";
        for (at, (name, fields)) in self.messages.iter().enumerate() {
            writeln!(code, "{at} => Message::{},", value(name, fields)).unwrap();
        }
        code + "_ => unreachable!() } }\n"
    }
}

/// A field can hold any of the first `records`.
fn fields(rng: &mut Rng, records: usize) -> Vec<String> {
    let count = rng.u8(1..=9);
    let field = |_| {
        let number = NUMBERS[usize::from(rng.u8(..8))];
        let (kind, record) = (rng.u32(..SMALL_ENUMS as u32), rng.u32(..records.max(1) as u32));
        match rng.u8(..100) {
            0..8 if records > 0 => format!("Record{record}"),
            8..15 if records > 0 => format!("Vec<Record{record}>"),
            15..30 => "String".into(),
            30..38 => "bool".into(),
            38..45 => format!("Kind{kind}"),
            45..51 => format!("Option<{number}>"),
            51..54 => "Option<String>".into(),
            54..61 => format!("Vec<{number}>"),
            61..65 => "Vec<String>".into(),
            _ => number.into(),
        }
    };
    (0..count).map(field).collect()
}
