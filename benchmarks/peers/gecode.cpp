// The Gecode peer: table constraints, weighted-degree branching and restarts. It solves one puzzle
// after another until its input ends, and keeps every table that it has built.
//
// A puzzle is whole numbers: CELLS DIGITS GROUPS, then for each group LENGTH CELL... and one of
//   0 TARGET   the cells are distinct, with this sum (0 for any)
//   1 NUMBER   they are a tuple of this table; a new table is followed by its size and its tuples
//   2 TARGET   they have this sum
// A reply is "sat" or "unsat", the seconds to build and to search, and then a digit for each cell.
#include <gecode/int.hh>
#include <gecode/search.hh>

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <map>
#include <memory>
#include <string>

using namespace Gecode;

enum Rule { DISTINCT, TABLE, SUM };
const int LONGEST_TABLE = 7;  // in cells of a run
const int RESTART_SCALE = 250;

static int next_number() {
  int number;
  if (!(std::cin >> number)) std::exit(0);
  return number;
}

// Adds every way to complete `tuple` with unused digits that add up to `rest`.
static void add_orders(TupleSet& table, IntArgs& tuple, int at, int used, int rest) {
  if (at == tuple.size()) {
    if (rest == 0) table.add(tuple);
    return;
  }
  for (int digit = 1; digit <= 9 && digit <= rest; digit++)
    if (!(used >> digit & 1)) {
      tuple[at] = digit;
      add_orders(table, tuple, at + 1, used | 1 << digit, rest - digit);
    }
}

static const TupleSet& run_table(int length, int target) {
  static std::map<std::pair<int, int>, TupleSet> tables;
  auto [entry, is_new] = tables.try_emplace({length, target}, length);
  if (is_new) {
    IntArgs tuple(length);
    add_orders(entry->second, tuple, 0, 0, target);
    entry->second.finalize();
  }
  return entry->second;
}

static const TupleSet& cage_table(int length, int number) {
  static std::map<int, TupleSet> tables;
  auto [entry, is_new] = tables.try_emplace(number, length);
  if (is_new) {
    IntArgs tuple(length);
    for (int left = next_number(); left > 0; left--) {
      for (int i = 0; i < length; i++) tuple[i] = next_number();
      entry->second.add(tuple);
    }
    entry->second.finalize();
  }
  return entry->second;
}

class Board : public Space {
 public:
  IntVarArray cells;

  explicit Board(int count) {
    int digits = next_number(), groups = next_number();
    cells = IntVarArray(*this, count, 1, digits);
    while (groups--) {
      IntVarArgs group(next_number());
      for (int i = 0; i < group.size(); i++) group[i] = cells[next_number()];
      int rule = next_number(), value = next_number();
      if (rule == TABLE) extensional(*this, group, cage_table(group.size(), value));
      else if (rule == SUM) linear(*this, group, IRT_EQ, value);
      else if (value == 0) distinct(*this, group, IPL_DOM);
      else post_run(group, value);
    }
    branch(*this, cells, INT_VAR_AFC_SIZE_MAX(0.99), INT_VAL_RND(Rnd(1)));
  }
  Board(Board& other) : Space(other) { cells.update(*this, other.cells); }
  Space* copy() override { return new Board(*this); }

 private:
  void post_run(const IntVarArgs& run, int target) {
    if (run.size() <= LONGEST_TABLE) return extensional(*this, run, run_table(run.size(), target));
    // Only one set of digits has this sum, so a domain-consistent `distinct` equals the table.
    for (int i = 0; i < run.size(); i++) rel(*this, run[i], IRT_NQ, 45 - target);
    distinct(*this, run, IPL_DOM);
    linear(*this, run, IRT_EQ, target);
  }
};

static void solve(int count) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  auto start = Clock::now();
  Board board(count);
  auto built = Clock::now();
  Search::Options options;
  options.cutoff = Search::Cutoff::luby(RESTART_SCALE);
  options.nogoods_limit = 128;
  RBS<Board, DFS> search(&board, options);
  std::unique_ptr<Board> answer(search.next());
  std::cout << (answer ? "sat " : "unsat ") << Seconds(built - start).count() << ' '
            << Seconds(Clock::now() - built).count();
  if (answer)
    for (int i = 0; i < count; i++) std::cout << ' ' << answer->cells[i].val();
  std::cout << std::endl;
}

int main(int argc, char** argv) {
  if (argc > 1 && std::string(argv[1]) == "--version") {
    std::cout << GECODE_VERSION << '\n';
    return 0;
  }
  std::ios::sync_with_stdio(false);
  while (true) solve(next_number());
}
