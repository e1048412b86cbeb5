"""Human solving: rules that each remove candidates for a reason that fits one sentence."""
