// Data whose rows or columns are split over a group. A pass runs on each rank's part, and the
// results are summed. With split columns, whatever has a value for each column stays on its rank.
#pragma once

#include "source/source.hpp"

namespace prinax {

// Collective: where each rank's part lies. Throws Fault::argument if the parts do not line up.
Placement place_part(const Source& part, Split split, Group& group);

// Every call is collective, except as `project` says.
class SplitSource final : public Source {
public:
    // The part has been placed and weighed.
    explicit SplitSource(Source& part);

    Group& group() const { return *census().place.group; }

    bool describes_cheaply() const override { return describes_cheaply_; }
    bool resident() const override { return resident_; }
    std::optional<Side> only_side() const override {
        return by_rows() ? Side::columns : Side::rows;
    }
    Index entries() const override { return entries_; }
    Buffer<double> guess_centre() override;
    Columns describe() override;
    Gram gram(const Affine<double>& frame, Side side, Precision arithmetic) override;

    // Only the leader calls this, while the others are in serve().
    Projection project(const Affine<double>& frame, Side side, const Matrix& v,
                       bool with_cross) override;

    // With split rows, for this rank's rows; with split columns, from the side of the rows, for its
    // columns.
    bool multiply(const Affine<double>& frame, const double* variances, Side side, const View& b,
                  const Destination<double>& out) override;

    void for_each_block(Side side, BlockVisitor visit) override {
        part_.for_each_block(side, visit);
    }
    void require_finite(const char* name) override;

    // Takes part in the leader's projections, until it dismisses the others.
    void serve(const Affine<double>& frame, Side side);
    void dismiss() { group().from_leader(Request::none); }

private:
    enum class Request { none, gram, gram_and_cross };

    bool by_rows() const { return census().place.split == Split::rows; }
    bool idle() const { return part_.census().rows == 0 || part_.census().columns == 0; }

    void sum(Gram& gram) const;
    Projection project_together(const Affine<double>& frame, Side side, const Matrix& v,
                                bool with_cross);

    Source& part_;
    bool describes_cheaply_;
    bool resident_;
    Index entries_;
};

} // namespace prinax
