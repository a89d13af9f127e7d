//! The points of a Polygon package's tests, and its groups with their dependencies.

use itertools::Itertools;
use roxmltree::Node;

use super::{Reader, all};
use crate::model::Result;
use crate::model::scoring::{Group, Member};
use crate::model::text::quoted;

impl<'a> Reader<'a> {
    pub(super) fn points(&self, test: Node<'a, 'a>) -> Result<f64> {
        let text = test.attribute("points").unwrap_or("0");
        let points = text.parse().ok().filter(|points: &f64| points.is_finite());
        points.ok_or_else(|| self.error(test, format!("{} is not a number", quoted(text))))
    }

    /// It holds the tests that are left out too, since there is no total without them.
    pub(super) fn tree(&self, set: Node<'a, 'a>) -> Result<Group> {
        let (mut root, mut groups) = (Group::default(), Vec::<Group>::new());
        for (node, number) in all(set, "tests/test").zip(1..) {
            let points = self.points(node)?;
            let test = Member::test(&self.test_name(set, number)?, Some(points));
            *root.max_score.get_or_insert(0.0) += points;
            let Some(name) = node.attribute("group") else {
                root.members.push(test);
                continue;
            };
            let known = groups.iter().position(|group| group.name == name);
            let position = known.unwrap_or_else(|| {
                groups.push(described(set, name));
                groups.len() - 1
            });
            *groups[position].max_score.get_or_insert(0.0) += points;
            groups[position].members.push(test);
        }
        // Each group comes after those that it depends on.
        while !groups.is_empty() {
            let is_ready =
                |own: &Group| groups.iter().all(|rest| !own.requires.contains(&rest.name));
            let Some(next) = groups.iter().position(is_ready) else {
                let names = groups.iter().map(|group| quoted(&group.name)).join(", ");
                let cause = format!("the dependencies of the groups {names} form a cycle");
                return Err(self.error(set, cause));
            };
            root.members.push(Member::Group(groups.remove(next)));
        }
        Ok(root)
    }
}

fn described(set: Node<'_, '_>, name: &str) -> Group {
    let node = all(set, "groups/group").find(|group| group.attribute("name") == Some(name));
    let dependencies = node
        .into_iter()
        .flat_map(|group| all(group, "dependencies/dependency"));
    let is_complete =
        node.is_some_and(|group| group.attribute("points-policy") == Some("complete-group"));
    Group {
        name: name.into(),
        needs_acceptance: is_complete,
        // No source says what such a group makes of partial points.
        needs_whole_scores: is_complete,
        requires: dependencies
            .filter_map(|own| own.attribute("group"))
            .map(String::from)
            .collect(),
        is_subtask: true,
        ..Group::default()
    }
}
