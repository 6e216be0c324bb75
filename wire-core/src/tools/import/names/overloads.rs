//! Which of several methods a call means.

use super::{Member, Program, Scope, Ty};
use crate::tools::import::syntax::{CONVERSION, FOR_AN_INTERFACE, Method, Name, TypeRef};

/// What is known of an argument.
#[derive(Clone)]
pub(crate) struct Given {
    pub(crate) ty: Ty,
    pub(crate) name: Option<Name>,
    /// Of an `int` whose value is written in the source, and so fits a smaller type.
    pub(crate) constant: Option<i128>,
    pub(crate) is_null: bool,
    pub(crate) is_by_reference: bool,
}

pub(crate) enum Choice {
    /// Its scope has the type arguments.
    One(Member<Method>),
    None,
    /// It depends on the argument at this position, whose type is not known.
    Unclear(usize),
}

/// An argument that might fit.
const UNSURE: usize = 1000;

impl Program {
    pub(crate) fn choose(
        &self,
        candidates: Vec<Member<Method>>,
        type_arguments: &[Ty],
        given: &[Given],
    ) -> Choice {
        let mut fitting: Vec<(Vec<_>, usize, Member<Method>)> = Vec::new();
        for mut method in candidates {
            if let Some(costs) = self.fit(&mut method, type_arguments, given) {
                let extras = method.type_parameters.len()
                    + method.parameters.len().abs_diff(given.len())
                    + usize::from(method.modifiers.has(FOR_AN_INTERFACE));
                fitting.push((costs, extras, method));
            }
        }
        // A class's own method that fits hides all of its base classes', unless it overrides one.
        let is_own = |method: &Member<Method>| !method.modifiers.has("override");
        let sure = fitting
            .iter()
            .find(|each| is_own(&each.2) && each.0.iter().all(|cost| cost.0 < UNSURE));
        if let Some(class) = sure.map(|each| each.2.scope.class.clone()) {
            let is_hidden = |method: &Member<Method>| {
                if method.scope.class == class {
                    !is_own(method)
                } else {
                    self.inherits(&class.ty(), &method.scope.class)
                }
            };
            fitting.retain(|each| !is_hidden(&each.2));
        }
        let total = |costs: &[(usize, Ty)]| costs.iter().map(|each| each.0).sum::<usize>();
        let Some((costs, _, best)) =
            fitting.iter().min_by_key(|(costs, extras, _)| (total(costs), *extras))
        else {
            return Choice::None;
        };
        let is_open = |&at: &usize| {
            costs[at].0 >= UNSURE && fitting.iter().any(|other| other.0[at].1 != costs[at].1)
        };
        (0..given.len()).find(is_open).map_or_else(|| Choice::One(best.clone()), Choice::Unclear)
    }

    /// How badly each argument fits, and the type that it would get.
    fn fit(
        &self,
        method: &mut Member<Method>,
        type_arguments: &[Ty],
        given: &[Given],
    ) -> Option<Vec<(usize, Ty)>> {
        let decl = method.decl.clone();
        let has_params = decl.parameters.last().is_some_and(|last| last.is_params);
        let position = |(at, given): (usize, &Given)| match &given.name {
            Some(name) => decl.parameters.iter().position(|each| each.name == *name),
            None if has_params => Some(at.min(decl.parameters.len() - 1)),
            None => (at < decl.parameters.len()).then_some(at),
        };
        let positions: Vec<usize> =
            given.iter().enumerate().map(position).collect::<Option<_>>()?;
        let mut needed = decl
            .parameters
            .iter()
            .enumerate()
            .filter(|(_, each)| each.default.is_none() && !each.is_params);
        if !needed.all(|(at, _)| positions.contains(&at))
            || ![0, decl.type_parameters.len()].contains(&type_arguments.len())
        {
            return None;
        }
        for (at, (name, constraints)) in decl.type_parameters.iter().enumerate() {
            let inferred = || {
                positions
                    .iter()
                    .zip(given)
                    .find_map(|(&at, given)| self.infer(name, &decl.parameters[at].ty, &given.ty))
            };
            let ty = type_arguments.get(at).cloned().or_else(inferred).unwrap_or_default();
            method.scope.bindings.push((name.clone(), ty.clone()));
            let breaks = |bound: &TypeRef| {
                self.resolve(bound, &method.scope)
                    .class()
                    .is_some_and(|bound| !self.inherits(&ty, bound))
            };
            if ty != Ty::Unknown && constraints.iter().any(breaks) {
                return None;
            }
        }
        let cost = |(&at, given): (&usize, &Given)| {
            let (parameter, ty) =
                (&decl.parameters[at], self.resolve(&decl.parameters[at].ty, &method.scope));
            let as_item =
                || Some(self.conversion(given, &ty.item().filter(|_| parameter.is_params)?)? + 1);
            let cost = self.conversion(given, &ty).or_else(as_item)?;
            (parameter.is_this || parameter.is_by_reference == given.is_by_reference)
                .then_some((cost, ty))
        };
        positions.iter().zip(given).map(cost).collect()
    }

    /// What the type parameter `name` is, if a parameter of the type `pattern` gets a `given`.
    fn infer(&self, name: &Name, pattern: &TypeRef, given: &Ty) -> Option<Ty> {
        match pattern {
            TypeRef::Named(path, _) if path[..] == [name.clone()] => {
                Some(given.clone()).filter(|ty| *ty != Ty::Unknown)
            }
            TypeRef::Named(_, patterns) if patterns.len() == 1 && given.is_map() => {
                self.infer(name, &patterns[0], &given.item()?)
            }
            TypeRef::Named(path, patterns) => {
                let is_it =
                    |ty: &Ty| ty.class().is_some_and(|class| path.last() == Some(&class.name));
                let given = self.ancestors(given).into_iter().find(is_it).unwrap_or(given.clone());
                patterns
                    .iter()
                    .zip(given.arguments())
                    .find_map(|(pattern, given)| self.infer(name, pattern, given))
            }
            TypeRef::Nullable(inner) => self.infer(name, inner, given.without_null()),
            TypeRef::Array(item) | TypeRef::Pointer(item) => self.infer(name, item, &given.item()?),
            TypeRef::Tuple(_) | TypeRef::Inferred => None,
        }
    }

    /// The lower, the better. It follows the order in which C# prefers conversions.
    fn conversion(&self, given: &Given, to: &Ty) -> Option<usize> {
        let from = &given.ty;
        let preference = |to: &Ty| match to {
            Ty::Int(int) => 10 + 2 * int.size + usize::from(!int.is_signed),
            other => 30 + other.size().unwrap_or(0),
        };
        match (from, to) {
            _ if given.is_null => to.can_be_null().then_some(UNSURE),
            (Ty::Unknown, _) | (_, Ty::Unknown) => Some(UNSURE),
            _ if from == to => Some(0),
            _ if from.is_tuple() && to.is_tuple() => {
                (from.arguments().len() == to.arguments().len()).then_some(1)
            }
            _ if given.is_by_reference && from.size().is_some() => None,
            (_, Ty::Object) => Some(90),
            (_, Ty::Nullable(inner)) => Some(self.conversion(given, inner)? + 50),
            (Ty::Int(_), Ty::Int(int)) if given.constant.is_some_and(|value| int.has(value)) => {
                Some(preference(to))
            }
            _ if from.widens_to(to) => Some(preference(to)),
            _ if given.constant == Some(0) && to.as_enum().is_some() => Some(80),
            _ if from.as_enum().is_some() => (to.external_name() == "Enum").then_some(60),
            _ => self.reference_conversion(from, to),
        }
    }

    fn reference_conversion(&self, from: &Ty, to: &Ty) -> Option<usize> {
        if let (Some(item), Some(wanted)) = (from.item(), to.item()) {
            let is_general = to.is_view()
                || to.external_name().starts_with('I')
                || from.external_name() == to.external_name();
            let fits = item == wanted
                || item.can_be_null() && self.reference_conversion(&item, &wanted).is_some()
                || item == Ty::Unknown;
            return (is_general && fits).then_some(5);
        }
        let is_same = |ty: &Ty| match (ty, to) {
            (Ty::Class(one, _), Ty::Class(other, _)) => one == other,
            (Ty::External(one, _), Ty::External(other, _)) => one == other,
            _ => false,
        };
        match (self.ancestors(from).iter().position(is_same), from, to) {
            (Some(distance), ..) => Some(1 + distance),
            (_, Ty::Array(_), _) if to.external_name() == "Array" => Some(60),
            (_, Ty::String, _) if to.is_view() && to.item() == Some(Ty::Char) => Some(60),
            (.., Ty::Object) => Some(90),
            _ if self
                .converter(from, to)
                .is_some_and(|method| !method.modifiers.has("explicit")) =>
            {
                Some(70)
            }
            // What an unknown type inherits from is unknown too.
            (_, Ty::External(..) | Ty::Class(..), Ty::External(..))
            | (_, Ty::External(..), Ty::Class(..))
                if from.item().is_none()
                    && to.item().is_none()
                    && to.can_be_null()
                    && to
                        .class()
                        .is_none_or(|class| !class.full_name.starts_with("System.Net."))
                    && self.ancestors(from).iter().any(|each| each.class().is_none()) =>
            {
                Some(UNSURE)
            }
            _ => None,
        }
    }

    /// The conversion operator between two types.
    pub(crate) fn converter(&self, from: &Ty, to: &Ty) -> Option<Member<Method>> {
        let is = |ty: &TypeRef, scope: &Scope, wanted: &Ty| self.resolve(ty, scope) == *wanted;
        [from.methods(CONVERSION), to.methods(CONVERSION)].concat().into_iter().find(|method| {
            is(&method.returns, &method.scope, to)
                && method.parameters.first().is_some_and(|only| is(&only.ty, &method.scope, from))
        })
    }
}
