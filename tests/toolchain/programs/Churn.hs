-- Builds short-lived lists that outgrow the default nursery, so a larger one saves most of its
-- time. Its argument is the number of lists, and it fails if a second one is given.
import Control.Exception (evaluate)
import Control.Monad (forM_)
import System.Environment (getArgs)
import System.Exit (die)

main :: IO ()
main = do
  arguments <- getArgs
  case arguments of
    [count] -> forM_ [1 .. read count :: Int] $ \n -> evaluate (sum (reverse [n .. n + 100000]))
    _ -> die "no such option"
