//! Gomoku's weights, which are all the data that it has.

use std::sync::Arc;

use super::{Loader, is_new};
use crate::engine::{EvalSource, Options};
use crate::files::FileFault;
use crate::games::gomoku::Rule;
use crate::games::gomoku::eval::{Network, Weights};
use crate::{Asset, Error};

impl Loader {
    pub(super) fn add_network(&mut self, rule: Rule, mut bytes: &[u8]) -> Result<(), FileFault> {
        self.added_networks.insert(rule, Arc::new(Network::new(&Weights::parse(&mut bytes)?)));
        Ok(())
    }

    pub(super) fn lacks_network(&self, rule: Rule, options: &Options) -> bool {
        !matches!(options.eval, EvalSource::File(_))
            && !self.added_networks.contains_key(&rule)
            && Asset::Weights.built_in(rule.name()).is_none()
    }

    /// Tells whether the network has changed. A file that fails leaves the usual one.
    #[cfg_attr(not(feature = "files"), allow(unused_variables, clippy::ptr_arg))]
    pub(super) fn update_gomoku(
        &mut self,
        rule: Rule,
        options: &Options,
        errors: &mut Vec<Error>,
    ) -> bool {
        let has_new_eval = is_new(&mut self.loaded.eval, &Some(options.eval.clone()));
        if has_new_eval {
            let built_in = || Weights::built_in(rule).map(|it| Arc::new(Network::new(&it)));
            self.loaded.assets.network = self.added_networks.get(&rule).cloned().or_else(built_in);
            #[cfg(feature = "files")]
            errors.extend(self.loaded.read_network().err());
        }
        has_new_eval
    }
}
