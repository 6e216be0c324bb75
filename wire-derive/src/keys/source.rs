//! The earlier field that `when` or `from` names.

use super::layer::Step;
use super::via;
use crate::attr::Source;
use crate::bounds::is_generic;
use crate::errors::Errors;
use crate::model::{Field, Role};
use crate::tokens::at;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

impl<'a> Step<'a> {
    fn find(self, source: &Source) -> Option<Self> {
        self.fields.steps(self.places).find(|step| step.field.name() == source.name)
    }

    pub(super) fn source(self, source: &Source) -> &'a Field<'a> {
        self.find(source).expect("the names were checked").field
    }

    /// Calls the `function` of `links` that makes a number of the field `source`.
    pub(super) fn number(self, function: &TokenStream, source: &Source) -> TokenStream {
        let earlier = self.find(source).expect("the names were checked");
        let (ty, value) =
            (earlier.field.wire_type(), via::sent_value(earlier.field, &earlier.place()));
        // A field of the wrong type is reported at its name in the key.
        let argument = quote_spanned!(at(source)=> __wire::identity::<&#ty>(#value));
        quote!(__wire::links::#function(#argument))
    }

    /// The names that a contradiction of `source` is reported with.
    pub(super) fn link(self, source: &Source) -> TokenStream {
        let (label, field, source) = (&self.field.label, self.field.name(), &source.name);
        quote!(&__wire::links::Link { label: #label, field: #field, source: #source })
    }

    pub(super) fn check_source(self, source: &Source, errors: &mut Errors) {
        let name = &source.name;
        let message = match self.find(source) {
            None => format!("there is no field `{name}` here"),
            Some(found) if found.field.role != Role::Value => {
                format!("`{name}` is skipped, so a reader does not know it")
            }
            Some(found) if found.at >= self.at => {
                format!("a reader does not know `{name}` yet: name an earlier field")
            }
            Some(found) if is_generic(self.scope.container, found.field.wire_type()) => {
                format!("the type of `{name}` cannot depend on a generic parameter")
            }
            Some(_) => return,
        };
        errors.at(source, message);
    }
}
