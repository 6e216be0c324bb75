//! From tree-sitter's tree to ours: files, types and members.

use super::{
    CONSTRUCTOR, CONVERSION, Call, Expr, FOR_AN_INTERFACE, FieldDecl, GRID, INDEXER,
    INDEXER_SETTER, Mentions, Method, Modifiers, Name, Parameter, Stmt, StmtKind, TypeDecl,
    TypeKind, TypeRef, Unit, Using,
};
use std::rc::Rc;
use tree_sitter::{Node, Parser};

/// Code that nests deeper is not understood. It keeps every later stage within its stack.
const DEEPEST: usize = 200;

pub(super) struct Lowering<'a> {
    source: &'a str,
    unit: Unit,
    depth: usize,
    /// Of the member that is being read.
    pub(super) mentions: Mentions,
}

/// Reads text that has been [preprocessed](super::preprocess).
pub(in crate::tools::import) fn parse(source: &str) -> Unit {
    let mut parser = Parser::new();
    parser
        .set_language(&tree_sitter_c_sharp::LANGUAGE.into())
        .expect("the grammar suits this tree-sitter");
    let tree = parser.parse(source, None).expect("nothing cancels it");
    let mut lowering =
        Lowering { source, unit: Unit::default(), depth: 0, mentions: Mentions::default() };
    lowering.namespace(tree.root_node(), "");
    lowering.top_level_statements(tree.root_node());
    lowering.unit
}

/// The children that are neither punctuation nor comments.
pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    // `this` and `base` count as punctuation in the grammar.
    let counts = |child: &Node<'_>| {
        child.is_named() && (!child.is_extra() || child.is_error())
            || ["this", "base"].contains(&child.kind())
    };
    node.children(&mut node.walk()).filter(counts).collect()
}

pub(super) fn child<'a>(node: Node<'a>, kind: &str) -> Option<Node<'a>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

pub(super) fn line(node: Node<'_>) -> usize {
    node.start_position().row + 1
}

/// What follows the `=` in it.
pub(super) fn assigned_value(node: Node<'_>) -> Option<Node<'_>> {
    let sign = child(node, "=")?;
    children(node).into_iter().find(|each| each.start_byte() >= sign.end_byte())
}

impl<'a> Lowering<'a> {
    pub(super) fn text(&self, node: Node<'_>) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    pub(super) fn name(&mut self, node: Node<'_>) -> Name {
        self.mention(self.text(node).trim_start_matches('@'))
    }

    pub(super) fn mention(&mut self, word: &str) -> Name {
        let known = self.mentions.words.get(word).cloned();
        known.unwrap_or_else(|| {
            let name = Name::from(word);
            self.mentions.words.insert(name.clone());
            name
        })
    }

    /// Notes the words of a part that is not read.
    pub(super) fn mention_all(&mut self, node: Node<'_>) {
        for word in self.text(node).split(|c: char| !c.is_alphanumeric() && c != '_') {
            self.mention(word);
        }
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth < DEEPEST { read(self) } else { None };
        self.depth -= 1;
        result
    }

    fn namespace(&mut self, body: Node<'_>, namespace: &str) {
        let mut namespace = namespace.to_string();
        if body.is_error() {
            self.note_damage(body);
        }
        for node in children(body) {
            let inner = node.child_by_field_name("name").map(|name| {
                let name: String = self.text(name).split_whitespace().collect();
                if namespace.is_empty() { name } else { format!("{namespace}.{name}") }
            });
            match (node.kind(), inner, node.child_by_field_name("body")) {
                ("using_directive", ..) => self.using(node),
                ("namespace_declaration", Some(inner), Some(body)) => {
                    if self
                        .nested(|this| {
                            this.namespace(body, &inner);
                            Some(())
                        })
                        .is_none()
                    {
                        self.note_damage(body);
                    }
                }
                ("file_scoped_namespace_declaration", Some(inner), _) => {
                    namespace = inner;
                    self.namespace(node, &namespace);
                }
                ("ERROR", ..) => self.note_damage(node),
                ("global_statement", ..) if body.has_error() => self.note_damage(node),
                _ => {
                    let decl = self.type_decl(node, &namespace);
                    self.unit.types.extend(decl);
                }
            }
        }
    }

    /// They are the `Main` of a class that the compiler makes.
    fn top_level_statements(&mut self, root: Node<'_>) {
        let own = children(root)
            .into_iter()
            .filter(|each| each.kind() == "global_statement" && !root.has_error());
        let statements: Vec<Node<'_>> = own.flat_map(children).collect();
        let Some(&first) = statements.first() else { return };
        let main = self.method("Main", first, TypeRef::Inferred, |this, method| {
            method.body = Some(Stmt {
                line: line(first),
                kind: StmtKind::Block(this.statements(statements)),
            });
        });
        let program = TypeDecl {
            name: "Program".into(),
            line: line(first),
            methods: vec![main.into()],
            ..TypeDecl::default()
        };
        self.unit.types.push(program.into());
    }

    fn note_damage<'t>(&mut self, node: Node<'t>) {
        let outer = std::mem::take(&mut self.mentions);
        self.mention_all(node);
        let inner = |outer: &Node<'t>| outer.children(&mut outer.walk()).find(Node::has_error);
        let cause = std::iter::successors(Some(node), inner).last().unwrap_or(node);
        self.unit.damage.push((line(cause), std::mem::replace(&mut self.mentions, outer).words));
    }

    fn using(&mut self, node: Node<'_>) {
        let Some(&target) = children(node).last() else { return };
        let using = match (node.child_by_field_name("name"), child(node, "static"), self.ty(target))
        {
            (Some(alias), _, ty) => Using::Alias(self.name(alias), ty),
            (_, Some(_), ty) => Using::Static(ty),
            (.., TypeRef::Named(path, _)) => Using::Namespace(path.join(".")),
            _ => return,
        };
        let Unit { usings, global_usings, .. } = &mut self.unit;
        if child(node, "global").is_some() { global_usings } else { usings }.push(using);
    }

    fn type_decl(&mut self, node: Node<'_>, namespace: &str) -> Option<Rc<TypeDecl>> {
        let kind = match node.kind() {
            "record_declaration" if child(node, "struct").is_some() => TypeKind::Struct,
            "class_declaration" | "record_declaration" => TypeKind::Class,
            "struct_declaration" => TypeKind::Struct,
            "interface_declaration" => TypeKind::Interface,
            "enum_declaration" => TypeKind::Enum,
            "delegate_declaration" => TypeKind::Delegate,
            _ => return None,
        };
        let name = node.child_by_field_name("name")?;
        let bases = child(node, "base_list").map(children).unwrap_or_default();
        let body = node.child_by_field_name("body");
        let is_damage = |each: &Node<'_>| each.is_error() || each.is_missing();
        let mut decl = TypeDecl {
            name: self.name(name),
            namespace: namespace.into(),
            kind,
            line: line(name),
            modifiers: self.modifiers(node),
            type_parameters: self.type_parameters(node).into_iter().map(|each| each.0).collect(),
            bases: bases
                .into_iter()
                .map(|base| self.ty(base.child_by_field_name("type").unwrap_or(base)))
                .collect(),
            damaged_at: children(node).into_iter().find(is_damage).map(line),
            ..TypeDecl::default()
        };
        if kind != TypeKind::Delegate {
            self.primary_constructor(node, &mut decl);
        }
        for member in body.map(children).unwrap_or_default() {
            let is_code =
                ["method_declaration", "constructor_declaration"].contains(&member.kind());
            if member.has_error() && !is_code && member.child_by_field_name("body").is_none() {
                decl.damaged_at.get_or_insert(line(member));
                self.note_damage(member);
            }
            self.nested(|this| this.member(member, &mut decl));
        }
        Some(decl.into())
    }

    /// Its parameters are stored under their own names.
    fn primary_constructor(&mut self, node: Node<'_>, decl: &mut TypeDecl) {
        let Some(list) = child(node, "parameter_list") else { return };
        let mut method = self.method(CONSTRUCTOR, node, TypeRef::Inferred, |this, method| {
            method.parameters = this.parameters(list)
        });
        let store = |Parameter { name, .. }: &Parameter| {
            let target = Expr::Member(Expr::This.into(), name.clone(), Vec::new());
            let kind = StmtKind::Expr(Expr::Assign(
                target.into(),
                None,
                Expr::Name(name.clone(), Vec::new()).into(),
            ));
            Stmt { line: method.line, kind }
        };
        method.body = Some(Stmt {
            line: method.line,
            kind: StmtKind::Block(method.parameters.iter().map(store).collect()),
        });
        let base = child(node, "base_list").and_then(|list| {
            child(child(list, "primary_constructor_base_type").unwrap_or(list), "argument_list")
        });
        method.chained = base
            .and_then(|list| self.arguments(list))
            .map(|arguments| Call { callee: Expr::Base, arguments }.into());
        for Parameter { name, ty, .. } in &method.parameters {
            let field =
                FieldDecl { is_property: true, ..self.field(name.clone(), ty.clone(), node, None) };
            decl.fields.push(field.into());
        }
        decl.methods.push(method.into());
    }

    fn member(&mut self, node: Node<'_>, decl: &mut TypeDecl) -> Option<()> {
        let name = node.child_by_field_name("name").map(|name| self.name(name));
        match node.kind() {
            "method_declaration" => decl.methods.push(self.function(&name?, node)),
            "constructor_declaration" => decl.methods.push(self.function(CONSTRUCTOR, node)),
            "conversion_operator_declaration" => decl.methods.push(self.function(CONVERSION, node)),
            "indexer_declaration" => {
                decl.methods.extend(self.accessor(INDEXER, node, "get"));
                decl.methods.extend(self.accessor(INDEXER_SETTER, node, "set"));
            }
            // It has its sign as its name.
            "operator_declaration" => decl
                .methods
                .push(self.function(self.text(node.child_by_field_name("operator")?), node)),
            "enum_member_declaration" => {
                decl.fields.push(
                    self.field(name?, TypeRef::Inferred, node, node.child_by_field_name("value"))
                        .into(),
                );
            }
            "field_declaration" | "event_field_declaration" => {
                let variables = child(node, "variable_declaration")?;
                let ty = self.ty(variables.child_by_field_name("type")?);
                for each in children(variables)
                    .into_iter()
                    .filter(|each| each.kind() == "variable_declarator")
                {
                    let name = self.name(each.child_by_field_name("name")?);
                    decl.fields
                        .push(self.field(name, ty.clone(), node, assigned_value(each)).into());
                }
            }
            "property_declaration" => {
                let (name, ty) = (name?, self.ty(node.child_by_field_name("type")?));
                let (getter, setter) =
                    (self.accessor(&name, node, "get"), self.accessor(&name, node, "set"));
                let can_be_set =
                    ["set", "init"].iter().any(|word| self.find_accessor(node, word).is_some());
                let field = self.field(name, ty, node, assigned_value(node));
                decl.fields.push(
                    FieldDecl { getter, setter, can_be_set, is_property: true, ..field }.into(),
                );
            }
            _ => {
                let nested = self.type_decl(node, &decl.namespace)?;
                decl.nested.push(nested);
            }
        }
        Some(())
    }

    fn field(
        &mut self,
        name: Name,
        ty: TypeRef,
        node: Node<'_>,
        value: Option<Node<'_>>,
    ) -> FieldDecl {
        let initializer = value.map(|value| {
            self.method(&name, node, ty.clone(), |this, method| {
                method.body = Some(this.body(value))
            })
            .into()
        });
        let (modifiers, line) = (self.modifiers(node), line(node));
        FieldDecl {
            name,
            ty,
            line,
            modifiers,
            initializer,
            getter: None,
            setter: None,
            is_property: false,
            can_be_set: true,
        }
    }

    fn find_accessor<'n>(&self, node: Node<'n>, word: &str) -> Option<Node<'n>> {
        let is_it = |each: &Node<'_>| {
            each.child_by_field_name("name").is_some_and(|name| self.text(name) == word)
        };
        children(node.child_by_field_name("accessors")?).into_iter().find(is_it)
    }

    fn accessor(&mut self, name: &str, node: Node<'_>, word: &str) -> Option<Rc<Method>> {
        let arrow = child(node, "arrow_expression_clause").filter(|_| word == "get");
        let body = arrow.or_else(|| self.find_accessor(node, word)?.child_by_field_name("body"))?;
        let ty = self.ty(node.child_by_field_name("type")?);
        let method = self.method(name, node, ty.clone(), |this, method| {
            method.parameters = node
                .child_by_field_name("parameters")
                .map(|list| this.parameters(list))
                .unwrap_or_default();
            method.parameters.extend((word == "set").then(|| Parameter::plain("value".into(), ty)));
            method.body = Some(this.body(body));
        });
        Some(method.into())
    }

    /// A method, a constructor, a local function or a lambda.
    pub(super) fn function(&mut self, name: &str, node: Node<'_>) -> Rc<Method> {
        let method = self.method(name, node, TypeRef::Inferred, |this, method| {
            let returns = node.child_by_field_name("returns").or(node.child_by_field_name("type"));
            method.returns = returns.map_or(TypeRef::Inferred, |ty| this.ty(ty));
            method.type_parameters = this.type_parameters(node);
            method.parameters =
                match (child(node, "parameter_list"), child(node, "implicit_parameter")) {
                    (Some(list), _) => this.parameters(list),
                    (_, one) => one
                        .map(|name| Parameter::plain(this.name(name), TypeRef::Inferred))
                        .into_iter()
                        .collect(),
                };
            method.chained = child(node, "constructor_initializer").and_then(|chained| {
                let callee = if child(chained, "this").is_some() { Expr::This } else { Expr::Base };
                Some(
                    Call { callee, arguments: this.arguments(child(chained, "argument_list")?)? }
                        .into(),
                )
            });
            let body = node.child_by_field_name("body").or(child(node, "block"));
            method.body =
                body.map(|body| this.body(body).collecting_yields(&method.returns, &this.mentions));
            if children(node).into_iter().any(|part| part.has_error() && Some(part) != body) {
                method.body = Some(this.unsupported(node, super::SYNTAX_ERROR));
            }
        });
        method.into()
    }

    fn method(
        &mut self,
        name: &str,
        node: Node<'_>,
        returns: TypeRef,
        fill: impl FnOnce(&mut Self, &mut Method),
    ) -> Method {
        let (modifiers, outer) = (self.modifiers(node), std::mem::take(&mut self.mentions));
        let mut method = Method {
            name: name.into(),
            line: line(node.child_by_field_name("name").unwrap_or(node)),
            modifiers,
            type_parameters: Vec::new(),
            parameters: Vec::new(),
            returns,
            chained: None,
            body: None,
            mentions: Mentions::default(),
        };
        fill(self, &mut method);
        method.mentions = std::mem::replace(&mut self.mentions, outer);
        method
    }

    fn parameters(&mut self, list: Node<'_>) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        // The grammar puts the parts of a `params` parameter directly in the list.
        let each = children(list).into_iter().filter(|each| each.kind() == "parameter");
        for node in each.chain(child(list, "params").map(|_| list)) {
            let Some(name) = node.child_by_field_name("name") else { continue };
            let ty = node.child_by_field_name("type");
            let before = self
                .source
                .get(node.start_byte()..name.start_byte())
                .filter(|_| node != list)
                .unwrap_or_default();
            let has =
                |keyword: &str| before.split([' ', '\t', '\n', ']']).any(|word| word == keyword);
            parameters.push(Parameter {
                default: assigned_value(node).and_then(|value| self.expr(value)),
                is_by_reference: has("ref") || has("out"),
                is_this: has("this"),
                is_params: node == list || has("params"),
                ..Parameter::plain(self.name(name), ty.map_or(TypeRef::Inferred, |ty| self.ty(ty)))
            });
        }
        parameters
    }

    fn type_parameters(&mut self, node: Node<'_>) -> Vec<(Name, Vec<TypeRef>)> {
        let list = child(node, "type_parameter_list").map(children).unwrap_or_default();
        let names = list.into_iter().filter_map(|each| each.child_by_field_name("name"));
        let mut parameters: Vec<(Name, Vec<TypeRef>)> =
            names.map(|name| (self.name(name), Vec::new())).collect();
        for clause in children(node)
            .into_iter()
            .filter(|each| each.kind() == "type_parameter_constraints_clause")
        {
            let parts = children(clause);
            let subject = parts.first().map(|&name| self.text(name));
            if let Some((_, constraints)) =
                parameters.iter_mut().find(|each| Some(&*each.0) == subject)
            {
                constraints.extend(
                    parts
                        .iter()
                        .filter_map(|each| each.child_by_field_name("type"))
                        .map(|ty| self.ty(ty)),
                );
            }
        }
        parameters
    }

    fn modifiers(&mut self, node: Node<'_>) -> Modifiers {
        let mut modifiers = Modifiers::default();
        // The keyword of a conversion is no named part of the tree.
        modifiers.keywords.extend(
            node.children(&mut node.walk())
                .any(|part| part.kind() == "explicit")
                .then(|| "explicit".into()),
        );
        for part in children(node) {
            match part.kind() {
                "modifier" => modifiers.keywords.push(self.text(part).into()),
                "explicit_interface_specifier" => modifiers.keywords.push(FOR_AN_INTERFACE.into()),
                _ => {}
            }
            for attribute in
                if part.kind() == "attribute_list" { children(part) } else { Vec::new() }
            {
                let Some(name) = attribute.child_by_field_name("name") else { continue };
                let arguments =
                    child(attribute, "attribute_argument_list").map(children).unwrap_or_default();
                let values = arguments
                    .into_iter()
                    .filter_map(|each| self.attribute_argument(each))
                    .collect();
                modifiers
                    .attributes
                    .push((self.text(name).rsplit('.').next().unwrap_or_default().into(), values));
            }
        }
        modifiers
    }

    /// `Name = value` sets a property, and `name: value` is a plain argument.
    fn attribute_argument(&mut self, node: Node<'_>) -> Option<Expr> {
        let parts = children(node);
        let value = self.expr(*parts.last()?)?;
        Some(match parts[..] {
            [name, _] if name.next_sibling().is_some_and(|sign| sign.kind() == "=") => {
                Expr::Assign(
                    Expr::Name(self.text(name).into(), Vec::new()).into(),
                    None,
                    value.into(),
                )
            }
            _ => value,
        })
    }

    pub(super) fn ty(&mut self, node: Node<'_>) -> TypeRef {
        let lowered = self.nested(|this| {
            let mut inner = || Some(Box::new(this.ty(node.child_by_field_name("type")?)));
            Some(match node.kind() {
                "array_type"
                    if node
                        .child_by_field_name("rank")
                        .is_some_and(|rank| child(rank, ",").is_some()) =>
                {
                    TypeRef::Named(vec![GRID.into()], vec![*inner()?])
                }
                "array_type" => TypeRef::Array(inner()?),
                "nullable_type" => TypeRef::Nullable(inner()?),
                "pointer_type" => TypeRef::Pointer(inner()?),
                "ref_type" | "scoped_type" => *inner()?,
                "tuple_type" => {
                    let item = |item: Node<'_>| {
                        let name = item
                            .child_by_field_name("name")
                            .map_or("".into(), |name| this.name(name));
                        Some((name, this.ty(item.child_by_field_name("type")?)))
                    };
                    TypeRef::Tuple(children(node).into_iter().map(item).collect::<Option<_>>()?)
                }
                "implicit_type" | "function_pointer_type" => return None,
                _ => this.expr(node)?.as_type()?,
            })
        });
        lowered.unwrap_or(TypeRef::Inferred)
    }
}

impl Parameter {
    fn plain(name: Name, ty: TypeRef) -> Self {
        Self { name, ty, default: None, is_by_reference: false, is_this: false, is_params: false }
    }
}
