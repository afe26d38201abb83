-- The regularised incomplete beta function I_x(a, b), for x up to (a + 1) / (a + b + 2).
-- A continued fraction of 80 terms, folded from its far end.
create macro incomplete_beta(x, a, b) as
case when x = 0 then 0 else
    exp(a * ln(x) + b * ln(1 - x) + lgamma(a + b) - lgamma(a) - lgamma(b)) / a
    / list_reduce(
        list_transform(range(81, 0, -1), lambda k:
            case when k = 81 then 1::double
                 when k % 2 = 1 then -(a + k // 2) * (a + b + k // 2) * x / ((a + k - 1) * (a + k))
                 else (k // 2) * (b - k // 2) * x / ((a + k - 1) * (a + k)) end),
        lambda tail, term: 1 + term / tail)
end;
