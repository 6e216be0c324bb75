//! Where the bandwidth goes.

use super::filter::Filter;
use super::inner_frames::{InnerFrame, inner_frames};
use crate::datagram::Header;
use crate::tools::capture::{Direction, Frame};
use crate::tools::cli::tree::{HEADING, QUIET};
use crate::tools::cli::{Console, Stop};
use crate::tools::inspect::{Aside, Event, Leaf, Opening, Outcome, PathStep, Sink, visible};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// A field is named down to this level, as in `players[].name`.
const FIELD_DEPTH: usize = 2;
const FIELDS_SHOWN: usize = 3;
const BAR_WIDTH: usize = 24;
const HEADER: &str = "(header)";

pub(super) struct Stats {
    /// For each direction, by name.
    rows: [BTreeMap<String, Row>; 2],
    is_json: bool,
}

#[derive(Default)]
struct Row {
    count: u64,
    bytes: u64,
    fields: BTreeMap<String, u64>,
}

impl Stats {
    pub(super) fn new(is_json: bool) -> Self {
        Self { rows: Default::default(), is_json }
    }

    pub(super) fn frame(&mut self, frame: &Frame<'_>, filter: &Filter<'_>) -> Outcome {
        let (outcome, direction) = (frame.target.read(frame.input, &mut ()), frame.ends.direction);
        let header = frame.numbered.map_or(0, |_| Header::SIZE);
        match (&outcome, frame.target.opening(frame.input)) {
            (Outcome::Starved(_) | Outcome::Failed(_, None), _) => {}
            (Outcome::Read { size, .. }, _) if frame.numbered.is_some_and(|it| it.is_resend) => {
                self.count(direction, "(resends)", header + size);
            }
            (Outcome::Read { size, .. }, Opening::Found { name, .. }) => {
                self.message(frame, name, header, *size, filter);
            }
            (Outcome::Read { size, .. } | Outcome::Failed(_, Some(size)), _) => {
                self.count(
                    direction,
                    if frame.is_cut { "(cut)" } else { "(damaged)" },
                    header + size,
                );
            }
        }
        outcome
    }

    /// The frames inside a datagram count as messages, and the datagram keeps the other bytes.
    fn message(
        &mut self,
        frame: &Frame<'_>,
        name: &str,
        header: usize,
        size: usize,
        filter: &Filter<'_>,
    ) {
        let (direction, inner) = (frame.ends.direction, inner_frames(frame));
        let own_size = size - inner.iter().map(|it| it.bytes.len()).sum::<usize>();
        if !filter.hides(&[name]) {
            add(&mut self.count(direction, name, header + own_size).fields, HEADER, header);
        }
        for it in inner.iter().filter(|it| !filter.hides(&[name, &it.message])) {
            self.count(direction, &it.message, it.bytes.len());
        }
        let mut sizes = FieldSizes {
            rows: &mut self.rows[direction as usize],
            filter,
            outer: name,
            is_framed: frame.target.is_framed(),
            inner: &inner,
            name: String::new(),
        };
        frame.target.read(frame.input, &mut sizes);
    }

    pub(super) fn ack(&mut self, direction: Direction) {
        self.count(direction, "(ACKs)", Header::SIZE);
    }

    pub(super) fn passed_over(&mut self, direction: Direction, size: u64) {
        if size > 0 {
            self.count(direction, "(passed over)", size as usize);
        }
    }

    fn count(&mut self, direction: Direction, name: &str, size: usize) -> &mut Row {
        let row = entry(&mut self.rows[direction as usize], name);
        row.count += 1;
        row.bytes += size as u64;
        row
    }

    pub(super) fn print(self, console: &mut Console) -> Result<(), Stop> {
        let total: u64 = self.rows.iter().flat_map(BTreeMap::values).map(|row| row.bytes).sum();
        let mut table = Vec::new();
        for (direction, rows) in ["to server", "from server"].into_iter().zip(&self.rows) {
            let mut rows: Vec<(&String, &Row)> = rows.iter().collect();
            rows.sort_by_key(|(_, row)| Reverse(row.bytes));
            match self.is_json {
                true => rows
                    .iter()
                    .try_for_each(|(name, row)| console.line(row.json(direction, name, total)))?,
                false => table.extend(lines(direction, &rows)),
            }
        }
        if self.is_json { Ok(()) } else { print_table(&table, total, console) }
    }
}

impl Row {
    fn largest_fields(&self) -> Vec<(&String, u64)> {
        let mut fields: Vec<(&String, u64)> =
            self.fields.iter().map(|(name, &bytes)| (name, bytes)).collect();
        fields.sort_by_key(|&(_, bytes)| Reverse(bytes));
        fields
    }

    fn json(&self, direction: &str, name: &str, total: u64) -> String {
        let fields = self
            .largest_fields()
            .into_iter()
            .map(|(name, bytes)| format!("{}:{bytes}", Leaf::Name(name)));
        format!(
            r#"{{"direction":"{direction}","message":{},"count":{},"bytes":{},"share":{:.4},"fields":{{{}}}}}"#,
            Leaf::Name(name),
            self.count,
            self.bytes,
            share(self.bytes, total),
            fields.collect::<Vec<_>>().join(",")
        )
    }
}

struct Line {
    level: Level,
    name: String,
    bytes: u64,
}

/// The first two have a count.
#[derive(Clone, Copy)]
enum Level {
    Direction(u64),
    Message(u64),
    Field,
}

fn lines(direction: &str, rows: &[(&String, &Row)]) -> Vec<Line> {
    let (count, bytes) =
        rows.iter().fold((0, 0), |sum, (_, row)| (sum.0 + row.count, sum.1 + row.bytes));
    let mut lines = vec![Line { level: Level::Direction(count), name: direction.into(), bytes }];
    for (name, row) in rows {
        lines.push(Line {
            level: Level::Message(row.count),
            name: format!("  {}", visible(name)),
            bytes: row.bytes,
        });
        let fields = row.largest_fields().into_iter().take(FIELDS_SHOWN);
        lines.extend(fields.map(|(name, bytes)| Line {
            level: Level::Field,
            name: format!("    {}", visible(name)),
            bytes,
        }));
    }
    lines
}

fn print_table(table: &[Line], total: u64, console: &mut Console) -> Result<(), Stop> {
    let width = table.iter().map(|line| line.name.width()).fold(0, usize::max);
    console.line(format!(
        "{QUIET}{:width$}  {:>9}  {:>12}  {:>6}{QUIET:#}",
        "", "count", "bytes", "share"
    ))?;
    for Line { level, name, bytes } in table {
        let (share, gap) = (share(*bytes, total), width - name.width());
        let (style, count, bar) = match level {
            Level::Direction(count) => (HEADING, count.to_string(), 0),
            Level::Message(count) => {
                (Default::default(), count.to_string(), (share * BAR_WIDTH as f64).ceil() as usize)
            }
            Level::Field => (QUIET, String::new(), 0),
        };
        let text = format!(
            "{name}{:gap$}  {count:>9}  {bytes:>12}  {:>5.1}%  {}",
            "",
            100.0 * share,
            "█".repeat(bar)
        );
        console.line(format!("{style}{}{style:#}", text.trim_end()))?;
    }
    Ok(())
}

fn share(bytes: u64, total: u64) -> f64 {
    bytes as f64 / total.max(1) as f64
}

fn entry<'a, T: Default>(map: &'a mut BTreeMap<String, T>, key: &str) -> &'a mut T {
    // The key is nearly always there, and then it is not copied.
    if !map.contains_key(key) {
        map.insert(key.into(), T::default());
    }
    map.get_mut(key).expect("it was just added")
}

fn add(fields: &mut BTreeMap<String, u64>, name: &str, size: usize) {
    if size > 0 {
        *entry(fields, name) += size as u64;
    }
}

/// Adds the bytes of one frame to its fields.
struct FieldSizes<'a> {
    rows: &'a mut BTreeMap<String, Row>,
    filter: &'a Filter<'a>,
    outer: &'a str,
    is_framed: bool,
    inner: &'a [InnerFrame],
    name: String,
}

impl Sink for FieldSizes<'_> {
    fn event(&mut self, path: &[PathStep<'_>], bytes: Range<usize>, event: Event<'_>) {
        if bytes.is_empty() {
            return;
        }
        let next = self.inner.partition_point(|it| it.bytes.end <= bytes.start);
        let (message, path, is_framed) = match self.inner.get(next) {
            Some(it) if it.bytes.contains(&bytes.start) => {
                (&it.message[..], &path[it.depth..], true)
            }
            _ => (self.outer, path, self.is_framed),
        };
        if self.filter.hides(&[self.outer, message]) {
            return;
        }
        let is_in_body = !is_framed || matches!(path.first(), Some(PathStep::Variant(_)));
        let (mut depth, mut is_in_list) = (0, false);
        self.name.clear();
        for step in path.iter().filter(|_| is_in_body) {
            if let (PathStep::Field(name), ..FIELD_DEPTH) = (step, depth) {
                let joint = if depth == 0 {
                    ""
                } else if is_in_list {
                    "[]."
                } else {
                    "."
                };
                self.name.extend([joint, name]);
                depth += 1;
            }
            is_in_list |= matches!(step, PathStep::Item(_));
        }
        let name = match event {
            _ if depth > 0 => &self.name,
            Event::Aside(Aside::Skipped) => "(skipped)",
            Event::Aside(Aside::Bits(..)) if is_in_body => "(bit fields)",
            Event::Enter(_)
            | Event::Leaf(_)
            | Event::Aside(_)
            | Event::Open(_)
            | Event::Close(_) => HEADER,
        };
        add(&mut entry(self.rows, message).fields, name, bytes.len());
    }
}
