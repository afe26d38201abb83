-- The value, or NULL if it is so large that its square could overflow.
create macro if_moderate(x) as case when abs(x) < 1e100 then x end;
