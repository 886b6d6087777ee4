! Many small fits in one call, for each kind of data and of index.

module prinax_real32_batches
    use prinax_real32_outputs
#define INDEX_BITS 32
#include "prinax_batch.inc"
end module

module prinax_real32_long_batches
    use prinax_real32_outputs
#define INDEX_BITS 64
#include "prinax_batch.inc"
end module

module prinax_real64_batches
    use prinax_real64_outputs
#define INDEX_BITS 32
#include "prinax_batch.inc"
end module

module prinax_real64_long_batches
    use prinax_real64_outputs
#define INDEX_BITS 64
#include "prinax_batch.inc"
end module

module prinax_batches
    use prinax_real32_batches
    use prinax_real32_long_batches
    use prinax_real64_batches
    use prinax_real64_long_batches
    private
    public :: prinax_fit_batch
end module
