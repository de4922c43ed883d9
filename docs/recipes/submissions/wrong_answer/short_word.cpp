// A letter board solver that reads only 79 letters of the word, to fit a buffer of 80 bytes.
#include <cstring>
#include <iomanip>
#include <iostream>
#include <string>

int rows, cols, reach;
std::string board[100], word;
const unsigned unknown = -1;
unsigned memo[100][100][80];

unsigned walks(int r, int c, size_t i) {
  if (r < 0 || r >= rows || c < 0 || c >= cols || board[r][c] != word[i]) return 0;
  if (i + 1 == word.size()) return 1;
  unsigned &known = memo[r][c][i];
  if (known != unknown) return known;
  known = 0;
  for (int d = 1; d <= reach; d++)
    known += walks(r - d, c, i + 1) + walks(r + d, c, i + 1) + walks(r, c - d, i + 1) + walks(r, c + d, i + 1);
  return known;
}

int main() {
  std::cin >> rows >> cols >> reach;
  for (int r = 0; r < rows; r++) std::cin >> board[r];
  std::cin >> std::setw(79) >> word;
  std::memset(memo, -1, sizeof memo);
  unsigned total = 0;
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++) total += walks(r, c, 0);
  std::cout << total << '\n';
}
