-- A correlation moved on Fisher's z scale: the end of an interval. NULL for a perfect correlation.
{# DuckDB 1.0 has no tanh. #}
create macro fisher_shift(r, shift) as
case when abs(r) < 1 - 1e-12 then 1 - 2 / (1 + (1 + r) / (1 - r) * exp(2 * shift)) end;
