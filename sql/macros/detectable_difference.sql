-- The least gain over a correlation r that n pairs detect with 80% power at the 5% level, by Steiger's Z,
-- when the two methods correlate r12 with each other. NULL if no gain short of a perfect correlation would do.
{% set needed = "z_95() + 0.8416212335729143" %}
create macro detectable_difference(n, r := 0.7, r12 := 0.8) as
case when steiger_z(1 - 1e-9, r::double, r12::double, n) > {{ needed }} then
    -- Bisection: start from 0, and take each halved step that leaves the gain undetected.
    list_reduce(
        list_transform(range(41), lambda k: (k > 0)::integer * (1 - r) / 2 ^ k),
        lambda gain, step: gain + step * (steiger_z(r + gain + step, r::double, r12::double, n) < {{ needed }})::integer)
end;
