//! The statements that leave out `default` fields, where the output must end before them.

use super::calls;
use super::expr::{Printer, field, member};
use super::method::Method;
use super::steps::quoted;
use crate::describe::{EarlyEnd, Missing, Step};
use crate::tools::codegen::csharp::model::Item;

impl Method<'_, '_> {
    pub(super) fn declare_end(&mut self, steps: &[Step<'_>]) {
        if Step::may_end_early(steps) {
            self.line("bool hasEnded = false;");
        }
    }

    /// Sets `hasEnded` if the output ends just before `missing`.
    pub(super) fn note_end(
        &mut self,
        item: &Item<'_>,
        missing: Missing<'_>,
        end: &EarlyEnd<'_>,
        position: &str,
    ) {
        if let Some(demand) = &end.demand {
            let demand = Printer { speller: self.speller, item, position }.test(demand);
            self.line(format!(
                "hasEnded = hasEnded || ({} && {demand});",
                self.is_empty(item, missing)
            ));
        }
    }

    fn is_empty(&self, item: &Item<'_>, Missing { of, .. }: Missing<'_>) -> String {
        let value = member(item, of);
        match of.ty.outermost().as_collection() {
            _ if of.is_conditional() => format!("{value} == null"),
            Some(collection) => format!("({value}?.{} ?? 0) == 0", self.length(collection)),
            None => format!("string.IsNullOrEmpty({value})"),
        }
    }

    /// Refuses a field that is left out, unless it has the value of a missing one.
    pub(super) fn leave_out(&mut self, item: &Item<'_>, missing: Missing<'_>, end: &EarlyEnd<'_>) {
        let (Some(value), name) = (field(item, missing.of), quoted(item, missing.of)) else {
            return;
        };
        let Some(bytes) = missing.bytes.filter(|_| end.demand.is_none()) else {
            let is_default =
                if end.demand.is_some() { self.is_empty(item, missing) } else { "false".into() };
            return self.line(format!("writer.LeaveOut({is_default}, {name});"));
        };
        let (writer, output) = (self.local("outer"), self.local("output"));
        self.block(format!("// {name} is written aside, and compared with its default."), |this| {
            this.line("long size = 0;");
            let constant = this.add_size(missing.of.ty, &value, "writer.DepthLeft");
            this.add_bytes(constant);
            this.line(format!("var {writer} = writer.Aside();"));
            this.line(format!("var {output}0 = output;"));
            this.line("output = new byte[size];");
            this.write_value(missing.of.ty, &value);
            this.line(format!("writer = {writer};"));
            this.line(format!(
                "writer.LeaveOut(WireWriter.AreEqual(output, {}), {name});",
                calls::bytes(bytes)
            ));
            this.line(format!("output = {output}0;"));
        });
    }
}
