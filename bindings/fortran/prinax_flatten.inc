! The body of `flatten`, for `values` of either real kind.
        character(*), intent(in) :: name
        type(outcome), intent(inout) :: steps
        real(c_double), allocatable, intent(out) :: flat(:)
        select rank (values)
        rank (1)
            flat = values
        rank (2)
            flat = reshape(values, [size(values, kind=c_int64_t)])
        rank (3)
            flat = reshape(values, [size(values, kind=c_int64_t)])
        rank default
            call flatten_other(rank(values), name, steps, flat)
        end select
