-- A correlation moved on Fisher's z scale: the end of an interval. NULL for a perfect correlation.
create macro fisher_shift(r, shift) as
case when abs(r) < 1 - 1e-12 then (r + tanh(shift)) / (1 + r * tanh(shift)) end;
