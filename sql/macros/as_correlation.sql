-- A computed correlation held to [-1, 1], and NULL for NaN, which DuckDB would sort above every number.
create macro as_correlation(r) as case when isfinite(r) then greatest(-1, least(1, r)) end;
