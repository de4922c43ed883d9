import java.util.Scanner;

/** A right letter board solver: one table of counts for each letter of the word. */
public class Layers {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt(), cols = in.nextInt(), reach = in.nextInt();
        String[] board = new String[rows];
        for (int r = 0; r < rows; r++) board[r] = in.next();
        String word = in.next();

        // A margin as wide as the reach keeps every jump inside the table.
        int[][] before = null;
        int total = 0;
        for (char letter : word.toCharArray()) {
            int[][] after = new int[rows + 2 * reach][cols + 2 * reach];
            total = 0;
            for (int r = reach; r < rows + reach; r++) {
                for (int c = reach; c < cols + reach; c++) {
                    if (board[r - reach].charAt(c - reach) != letter) continue;
                    if (before == null) after[r][c] = 1;
                    for (int d = 1; d <= reach && before != null; d++)
                        after[r][c] += before[r - d][c] + before[r + d][c] + before[r][c - d] + before[r][c + d];
                    total += after[r][c];
                }
            }
            before = after;
        }
        System.out.println(total);
    }
}
