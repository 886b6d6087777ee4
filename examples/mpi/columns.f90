! Split columns: each rank has a strip of a grid, with a halo, and keeps that strip of each axis.
program columns
    use, intrinsic :: iso_fortran_env, only: real64
    use mpi_f08
    use prinax
    use prinax_mpi
    implicit none
    integer, parameter :: nx = 24, ny = 10, times = 20 ! on each rank
    real(real64), parameter :: turn = 2*acos(-1.0_real64)
    real(real64) :: field(0:nx + 1, 0:ny + 1, times), scores(times, 2), s, t
    type(prinax_model) :: slice
    integer :: provided, rank, ranks, y, time

    call MPI_Init_thread(MPI_THREAD_FUNNELED, provided)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank)
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
    do time = 1, times
        do y = 0, ny + 1
            t = turn*time/times
            s = turn*(rank*ny + y)/(ranks*ny)
            field(:, y, time) = 3*cos(t)*sin(s) + sin(t)*sin(2*s)
        end do
    end do

    call prinax_mpi_fit(MPI_COMM_WORLD, prinax_split_columns, slice, field(1:nx, 1:ny, :), &
                        components=2)
    call prinax_mpi_transform(MPI_COMM_WORLD, slice, field(1:nx, 1:ny, :), scores)
    if (rank == 0) then
        print "(a, 2f9.6)", "ratios", slice%ratios
        print "(a, f0.3)", "the first mode ends at ", scores(times, 1)
    end if
    call MPI_Finalize()
end program
