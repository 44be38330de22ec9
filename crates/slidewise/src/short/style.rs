//! The numbers that steer the staged solver.

use crate::puzzle::Metric;

macro_rules! style {
    ($($(#[$doc:meta])* $name:ident: $single:expr, $multi:expr;)*) => {
        /// Prices and weights, in units of one tile's squared distance from home.
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Style {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Style {
            pub fn of(metric: Metric) -> Self {
                match metric {
                    Metric::Single => Self { $($name: $single,)* },
                    Metric::Multi => Self { $($name: $multi,)* },
                }
            }

            #[cfg(test)]
            pub fn fields(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

style! {
    last_price: 3.0, 8.0;
    price_share: 0.8, 0.8;
    visits: 2.0, 0.6;
    placed: 25.0, 25.0;
    first: 16.0, 16.0;
    second: 6.0, 6.0;
    third: 3.0, 3.0;
    row: 2.5, 2.5;
    decay: 0.5, 0.5;
    base: 0.3, 0.3;
    pull: 5.0, 3.0;
    patience: 40.0, 24.0;
    ob: 0.25, 0.25;
    period: 8.0, 4.0;
    nb: 1.0, 1.0;
    nf: 2.0, 2.0;
    lanes: 1000.0, 1000.0;
    stage: 8.0, 8.0;
    behind: 5.0, 5.0;
    ww: 20.0, 20.0;
}
