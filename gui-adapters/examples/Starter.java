import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A bot that plays any game under legal=on. To make it yours, change choose(). */
public class Starter {
  static final Random RANDOM = new Random();

  /**
   * Returns the move to play, which must be one of {@code moves}.
   *
   * <p>To see what your bot is doing, print to System.err. System.out goes to the referee.
   *
   * @param heaps the size of each heap, such as {3, 4, 5}
   * @param moves every legal move, of which there is at least one. The move "a2" takes 2 from the
   *     first heap, and "c5" takes 5 from the third.
   */
  static String choose(long[] heaps, List<String> moves) {
    return moves.get(RANDOM.nextInt(moves.size()));
  }

  // The rest talks to the referee, which sends one command on each line. You need not change it.

  /** Turns "3/4/5" into {3, 4, 5}. In a sum of games, "7@2" is a heap of 7 in the second game. */
  static long[] readHeaps(String text) {
    String[] parts = text.split("/");
    long[] heaps = new long[parts.length];
    for (int i = 0; i < parts.length; i++) {
      heaps[i] = Long.parseUnsignedLong(parts[i].split("@")[0]);
    }
    return heaps;
  }

  public static void main(String[] args) throws IOException {
    // A line can be megabytes long, and a BufferedReader reads it much faster than a Scanner.
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    long[] heaps = {};
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      List<String> words = Arrays.asList(line.trim().split(" "));
      String command = words.get(0);
      if (command.equals("ugi")) {
        System.out.println("id name Java starter");
        System.out.println("id author your name");
        System.out.println("ugiok");
      } else if (command.equals("isready")) {
        System.out.println("readyok");
      } else if (command.equals("position")) { // position fen 3/4/5 p1
        heaps = readHeaps(words.get(2));
      } else if (command.equals("go")) { // go movetime 100 searchmoves a1 a2 a3 b1 ...
        if (!words.contains("searchmoves")) {
          System.err.println("This bot must be told its moves: run it with legal=on or --legal.");
          System.exit(1);
        }
        String move = choose(heaps, words.subList(words.indexOf("searchmoves") + 1, words.size()));
        System.out.print("bestmove ");
        System.out.println(move);
      } else if (command.equals("quit")) {
        break;
      }
      // Without this the answer may stay in a buffer, while the referee waits in vain.
      System.out.flush();
    }
  }
}
